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
