//! A menu of a disk's programs, which is a BASIC program itself.

/// Chooses by a letter, or with the stick or the cursor keys and fire or RETURN. `{count}` names follow as DATA.
const MENU: &str = r#"
10 DIM NAME$(14),TITLE$(36):COUNT={count}:ROWS=18:TITLE$="{title}"
20 GRAPHICS 0:POKE 752,1:POKE 764,255:TOP=CHOICE DIV ROWS*ROWS:POSITION 2,1:PRINT TITLE$
30 RESTORE:FOR I=0 TO COUNT-1:READ NAME$
40 IF I>=TOP AND I<TOP+ROWS THEN POSITION 4,3+I-TOP:PRINT CHR$(65+I-TOP);"  ";NAME$
50 NEXT I:IF COUNT>ROWS THEN POSITION 24,20:PRINT "Page ";TOP DIV ROWS+1;" of ";(COUNT-1) DIV ROWS+1
60 POSITION 2,22:PRINT "Press a letter, or steer and fire"
70 POSITION 2,3+CHOICE-TOP:PRINT ">":PAUSE 8
80 REPEAT:NAME$=INKEY$:KEY=ASC(NAME$)*LEN(NAME$):PUSH=STICK(0):FIRES=STRIG(0)=0:UNTIL KEY OR PUSH<15 OR FIRES
90 IF KEY>=65 AND KEY<65+ROWS AND TOP+KEY-65<COUNT THEN CHOICE=TOP+KEY-65:FIRES=1
100 IF FIRES OR KEY=155 THEN 140
110 POSITION 2,3+CHOICE-TOP:PRINT " "
120 CHOICE=(CHOICE+COUNT+(PUSH&2=0 OR KEY=29)-(PUSH&1=0 OR KEY=28)) MOD COUNT
130 ON 1+(CHOICE DIV ROWS*ROWS=TOP) GOTO 20,70
140 REPEAT:UNTIL STRIG(0):PAUSE 2:POKE 764,255:GRAPHICS 0
150 GOTO 1000+CHOICE
"#;

/// No RUN can ask for this name.
pub const NAME: &str = "(menu)";

/// The names are those on `D:`, so they need no escapes.
pub fn listing(title: &str, names: &[String]) -> String {
    let is_plain = |character: &char| character.is_ascii_alphanumeric() || " .,'!-_&+()".contains(*character);
    let title: String = title.chars().filter(is_plain).take(36).collect();
    let lines = (1000..).zip(names).map(|(line, name)| format!("{line} RUN \"D:{name}\":DATA {name}\n"));
    MENU.replace("{count}", &names.len().to_string()).replace("{title}", &title) + &lines.collect::<String>()
}
