//! The statement keywords.

macro_rules! keywords {
    ($($name:ident $text:literal,)*) => {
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
        }
    };
}

keywords! {
    Rem "REM",
    Data "DATA",
    Input "INPUT",
    Color "COLOR",
    List "LIST",
    Enter "ENTER",
    Let "LET",
    If "IF",
    For "FOR",
    Next "NEXT",
    Goto "GOTO",
    GoTo "GO TO",
    Gosub "GOSUB",
    Trap "TRAP",
    Bye "BYE",
    Cont "CONT",
    Com "COM",
    Close "CLOSE",
    Clr "CLR",
    Deg "DEG",
    Dim "DIM",
    End "END",
    New "NEW",
    Open "OPEN",
    Load "LOAD",
    Save "SAVE",
    Status "STATUS",
    Note "NOTE",
    Point "POINT",
    Xio "XIO",
    On "ON",
    Poke "POKE",
    Print "PRINT",
    Rad "RAD",
    Read "READ",
    Restore "RESTORE",
    Return "RETURN",
    Run "RUN",
    Stop "STOP",
    Pop "POP",
    QuestionMark "?",
    Get "GET",
    Put "PUT",
    Graphics "GRAPHICS",
    Plot "PLOT",
    Position "POSITION",
    Dos "DOS",
    Drawto "DRAWTO",
    Setcolor "SETCOLOR",
    Locate "LOCATE",
    Sound "SOUND",
    Lprint "LPRINT",
    Csave "CSAVE",
    Cload "CLOAD",
    Assignment "",
    BadLine "ERROR-",
    Dpoke "DPOKE",
    Move "MOVE",
    MinusMove "-MOVE",
    StarF "*F",
    Repeat "REPEAT",
    Until "UNTIL",
    While "WHILE",
    Wend "WEND",
    Else "ELSE",
    Endif "ENDIF",
    Bput "BPUT",
    Bget "BGET",
    Fillto "FILLTO",
    Do "DO",
    Loop "LOOP",
    Exit "EXIT",
    Dir "DIR",
    Lock "LOCK",
    Unlock "UNLOCK",
    Rename "RENAME",
    Delete "DELETE",
    Pause "PAUSE",
    SetTime "TIME$=",
    Proc "PROC",
    Exec "EXEC",
    Endproc "ENDPROC",
    Fcolor "FCOLOR",
    StarL "*L",
    Dashes "--",
    Renum "RENUM",
    Del "DEL",
    Dump "DUMP",
    Trace "TRACE",
    Text "TEXT",
    Bload "BLOAD",
    Brun "BRUN",
    GoLabel "GO#",
    Label "#",
    StarB "*B",
    Paint "PAINT",
    Cls "CLS",
    Dsound "DSOUND",
    Circle "CIRCLE",
    PercentPut "%PUT",
    PercentGet "%GET",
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
