//! The statements: a row for each, with its spelling, its operands, its cycles and what it does.

use tbc_runtime::shared::cost::devices::PRINT_STATEMENT;
use tbc_runtime::shared::cost::statements::*;

/// The operands decide the cycles, so the lowering or the runtime spends them all.
const VARIES: u32 = 0;

macro_rules! keywords {
    ($($name:ident $text:literal $forms:tt $cycles:ident $help:literal;)*) => {
        /// A statement's keyword. The discriminant is its token in a saved program.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword {
            $($name,)*
        }

        impl Keyword {
            /// In the order of their tokens, which is also the order in which the original tries them.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The full spelling, which is empty for an assignment without LET.
            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            /// The ways to write the operands. Hints quote them, and `operands` reads its rules from their words.
            pub const fn forms(self) -> &'static [&'static str] {
                let forms: &[&str] = match self { $(Self::$name => &$forms,)* };
                if forms.is_empty() { &[""] } else { forms }
            }

            /// What the statement takes on the original, whatever its operands.
            pub const fn cycles(self) -> u32 {
                match self { $(Self::$name => $cycles,)* }
            }

            /// What it does, to follow its name in a sentence.
            pub const fn help(self) -> &'static str {
                match self { $(Self::$name => $help,)* }
            }
        }
    };
}

keywords! {
    Rem "REM" ["text"] NOTHING "holds a remark";
    Data "DATA" ["item..."] NOTHING "holds values for READ";
    Input "INPUT" ["target...", "#channel, target..."] VARIES "reads a line into variables";
    Color "COLOR" ["color"] VARIES "picks what PLOT and DRAWTO draw with";
    List "LIST" ["", "line", "first, last", "file$", "file$, line", "file$, first, last"] VARIES "prints the program";
    Enter "ENTER" ["file$"] VARIES "merges a listing into the program";
    Let "LET" ["target = value"] VARIES "sets a variable";
    If "IF" ["condition", "condition THEN statements", "condition THEN line"] IF "runs statements if a condition holds";
    For "FOR" ["variable = first TO last", "variable = first TO last STEP step"] FOR "starts a counting loop";
    Next "NEXT" ["variable"] NEXT "counts on, and repeats its FOR";
    Goto "GOTO" ["line"] GOTO "jumps to a line";
    GoTo "GO TO" ["line"] GOTO "jumps to a line";
    Gosub "GOSUB" ["line"] GOSUB "calls the subroutine at a line";
    Trap "TRAP" ["line"] SET_LINE "says where the next error leads";
    Bye "BYE" [] VARIES "ends the program";
    Cont "CONT" [] NOTHING "does nothing within a program";
    Com "COM" ["name(size)..."] VARIES "makes room for strings and arrays";
    Close "CLOSE" ["", "#channel"] VARIES "closes a channel, or all of them";
    Clr "CLR" [] CLR "forgets all variables";
    Deg "DEG" [] SWITCH "makes angles degrees";
    Dim "DIM" ["name(size)..."] VARIES "makes room for strings and arrays";
    End "END" [] VARIES "ends the program";
    New "NEW" [] VARIES "ends the program";
    Open "OPEN" ["#channel, mode, aux, file$"] VARIES "opens a channel to a file or device";
    Load "LOAD" ["file$"] VARIES "replaces the program with a saved one";
    Save "SAVE" ["file$"] VARIES "writes the program to a file";
    Status "STATUS" ["#channel, variable"] VARIES "asks how a channel is";
    Note "NOTE" ["#channel, variable, variable"] VARIES "tells the place in a file";
    Point "POINT" ["#channel, sector, byte"] VARIES "goes to a place in a file";
    Xio "XIO" ["command, #channel, aux1, aux2, file$"] VARIES "gives a device a command";
    On "ON" ["number GOTO line...", "number GOSUB line...", "number EXEC name...", "number GO# name..."] ON "picks one of several jumps";
    Poke "POKE" ["address, value"] VARIES "stores a byte";
    Print "PRINT" ["item..."] PRINT_STATEMENT "prints numbers and strings";
    Rad "RAD" [] SWITCH "makes angles radians";
    Read "READ" ["target..."] VARIES "takes values from DATA";
    Restore "RESTORE" ["", "line"] VARIES "says where READ goes on";
    Return "RETURN" [] RETURN "goes back to after the GOSUB";
    Run "RUN" ["", "file$"] CLR "starts this program or another afresh";
    Stop "STOP" [] VARIES "ends the program and names the line";
    Pop "POP" [] POP "forgets the innermost loop or call";
    QuestionMark "?" ["item..."] PRINT_STATEMENT "prints numbers and strings";
    Get "GET" ["variable...", "#channel, variable..."] VARIES "reads bytes, or keys";
    Put "PUT" ["value...", "#channel, value..."] VARIES "writes bytes";
    Graphics "GRAPHICS" ["mode"] VARIES "sets up the screen";
    Plot "PLOT" ["x, y"] VARIES "draws a point";
    Position "POSITION" ["x, y"] VARIES "moves the cursor";
    Dos "DOS" [] VARIES "ends the program";
    Drawto "DRAWTO" ["x, y"] VARIES "draws a line from the last point";
    Setcolor "SETCOLOR" ["register, hue, luminance"] VARIES "sets a color register";
    Locate "LOCATE" ["x, y, variable"] VARIES "reads a point of the screen";
    Sound "SOUND" ["", "voice, pitch, distortion, volume"] VARIES "sets a voice, or silences all";
    Lprint "LPRINT" ["item..."] PRINT_STATEMENT "prints on the printer";
    Csave "CSAVE" [] VARIES "writes the program to a cassette";
    Cload "CLOAD" [] VARIES "reads a program from a cassette";
    Assignment "" ["target = value"] VARIES "sets a variable";
    BadLine "ERROR-" [] VARIES "marks a line that the original could not read";
    Dpoke "DPOKE" ["address, value"] VARIES "stores a word";
    Move "MOVE" ["from, to, length"] VARIES "copies bytes, from the first on";
    MinusMove "-MOVE" ["from, to, length"] VARIES "copies bytes, from the last on";
    StarF "*F" ["+", "-"] SWITCH "says whether FOR tests before its first round";
    Repeat "REPEAT" [] OPEN_LOOP "starts a loop that UNTIL ends";
    Until "UNTIL" ["condition"] UNTIL "repeats unless a condition holds";
    While "WHILE" ["condition"] WHILE "starts a loop that runs while a condition holds";
    Wend "WEND" [] WEND "goes back to its WHILE";
    Else "ELSE" [] ELSE "starts what runs if the IF fails";
    Endif "ENDIF" [] NOTHING "ends an IF";
    Bput "BPUT" ["#channel, address, length"] VARIES "writes a block of memory";
    Bget "BGET" ["#channel, address, length"] VARIES "reads a block of memory";
    Fillto "FILLTO" ["x, y"] VARIES "draws a line and fills to its right";
    Do "DO" [] OPEN_LOOP "starts an endless loop";
    Loop "LOOP" [] LOOP "goes back to its DO";
    Exit "EXIT" ["", "line"] EXIT "leaves the innermost loop";
    Dir "DIR" ["", "file$"] VARIES "prints a disk's directory";
    Lock "LOCK" ["file$"] VARIES "protects files";
    Unlock "UNLOCK" ["file$"] VARIES "takes the protection from files";
    Rename "RENAME" ["file$"] VARIES "renames files";
    Delete "DELETE" ["file$"] VARIES "deletes files";
    Pause "PAUSE" ["frames"] VARIES "waits for frames to pass";
    SetTime "TIME$=" ["time$"] SET_TIME "sets the clock";
    Proc "PROC" ["name"] VARIES "starts a procedure";
    Exec "EXEC" ["name"] EXEC "calls a procedure";
    Endproc "ENDPROC" [] RETURN "goes back to after the EXEC";
    Fcolor "FCOLOR" ["color"] VARIES "picks what FILLTO fills with";
    StarL "*L" ["+", "-"] SWITCH "says whether LIST indents";
    Dashes "--" [] NOTHING "rules off parts of a listing";
    Renum "RENUM" ["old, new, step"] VARIES "renumbers the program";
    Del "DEL" ["first, last"] VARIES "deletes lines";
    Dump "DUMP" ["", "file$"] VARIES "prints the variables";
    Trace "TRACE" ["+", "-"] SWITCH "says whether lines print their numbers";
    Text "TEXT" ["x, y, item"] VARIES "draws characters in a graphics mode";
    Bload "BLOAD" ["file$"] VARIES "loads a binary file";
    Brun "BRUN" ["file$"] VARIES "loads a binary file and runs it";
    GoLabel "GO#" ["name"] GO_LABEL "jumps to a label";
    Label "#" ["name"] NOTHING "names its line";
    StarB "*B" ["+", "-"] SWITCH "says whether TRAP catches the Break key";
    Paint "PAINT" ["x, y"] VARIES "fills a closed shape";
    Cls "CLS" ["", "#channel"] VARIES "clears the screen";
    Dsound "DSOUND" ["", "voice, pitch, distortion, volume"] VARIES "sets a pair of voices, or silences all";
    Circle "CIRCLE" ["x, y, radius", "x, y, x radius, y radius"] VARIES "draws a circle or an ellipse";
    PercentPut "%PUT" ["value...", "#channel, value..."] VARIES "writes numbers as six bytes each";
    PercentGet "%GET" ["variable...", "#channel, variable..."] VARIES "reads numbers of six bytes each";
}

impl Keyword {
    /// The keyword that upper-case text starts with, and how much of the text it takes. It is the first in the table
    /// that fits, and a dot ends a spelling early.
    pub fn starting(text: &str) -> Option<(Self, usize)> {
        let fits = |keyword: &Self| {
            let same = text.bytes().zip(keyword.text().bytes()).take_while(|(given, wanted)| given == wanted).count();
            match keyword {
                Self::Assignment => None,
                _ if same == keyword.text().len() => Some((*keyword, same)),
                _ if text[same..].starts_with('.') => Some((*keyword, same + 1)),
                // tbxl-parser allows spaces here.
                Self::SetTime if same == "TIME$".len() => text[same..]
                    .trim_start_matches(' ')
                    .strip_prefix('=')
                    .map(|rest| (*keyword, text.len() - rest.len())),
                _ => None,
            }
        };
        match Self::ALL.iter().find_map(fits)? {
            // END would hide the longer keywords that come after it.
            end @ (Self::End, _) => [Self::Endif, Self::Endproc].iter().find_map(fits).or(Some(end)),
            found => Some(found),
        }
    }

    /// Whether the rest of the line is this statement's text.
    pub fn takes_raw_text(self) -> bool {
        self.is_remark() || matches!(self, Self::Data | Self::BadLine)
    }

    pub fn is_remark(self) -> bool {
        matches!(self, Self::Rem | Self::Dashes)
    }

    /// Whether this gives a name to its line, which it must therefore begin.
    pub fn names_its_line(self) -> bool {
        matches!(self, Self::Proc | Self::Label)
    }
}
