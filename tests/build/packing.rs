//! Makes up free-form programs for comparing a source with its packed and its optimised forms.
//!
//! They print nothing that depends on time or on line numbers, jump only forwards, and always end.

use std::fmt::Write;

const NUMBERS: [&str; 7] = ["SCORE", "E", "NEWROCK", "X", "DONE", "LIVES", "WIDTH"];
const CONSTANTS: [&str; 16] =
    ["0", "1", "2", "3", "%0", "%1", "%3", "7", "0.5", "0.001", "1000", "$FF", "25000", "1.25", "@DOWN", "LIMIT"];
const OPERATORS: [&str; 13] = ["+", "+", "-", "-", "*", "<", "=", ">=", "<>", " AND ", " OR ", ">", "<="];
const ITEMS: [&str; 8] = ["1", "22", "-3.5", "", "A B", " C", "x:y\"", "0.50"];
const SWITCHES: [&str; 4] = [
    "+optimize",
    "+optimize, optimize=+fixed_vars+if_goto",
    "+optimize, optimize=-convert_percent-const_replace+if_goto",
    "optimize=+commute+fixed_vars+line_numbers",
];
pub const WIDTHS: [usize; 3] = [80, 120, 256];

struct Generator {
    state: u64,
    text: String,
    /// The highest line number so far. A jump may lead to it or beyond, once it is written.
    number: u64,
    labels: u64,
}

/// The program for a seed, and a line of `$options` for it.
pub fn program(seed: u64) -> (String, String) {
    let state = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1;
    let mut it = Generator { state, text: String::new(), number: 100, labels: 0 };
    it.line("$define DOWN = -2\nLIMIT=3*4:DIM CELLS(9),GRID(2,2)\nDIM WORD$(300):WORD$=\"ABC\":TRAP #FAILED");
    for _ in 0..10 {
        it.section();
    }
    it.line("? \"END\":END\n# FAILED\n? \"ERROR \";ERR:END\nPROC SHOW, N\n? \"<\";N;\">\":ENDPROC");
    it.line("# LAST\nDATA 7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6\n9000 ? \"SUB\"\nRETURN");
    let options = format!("$options {}\n", it.pick(&SWITCHES));
    (it.text, options)
}

impl Generator {
    fn below(&mut self, limit: u64) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state >> 16) % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn line(&mut self, text: &str) {
        _ = writeln!(self.text, "{text}");
    }

    /// Brackets come and go at random, so that precedence decides.
    fn expr(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 4 } else { 14 }) {
            0 | 1 => self.pick(&CONSTANTS).into(),
            2 | 3 => self.pick(&NUMBERS).into(),
            4 => format!("({}{})", self.pick(&["NOT ", "-", "+"]), self.expr(depth - 1)),
            5 => format!("{}({})", self.pick(&["ABS", "INT", "SGN", "-FRAC"]), self.expr(depth - 1)),
            6 => {
                self.pick(&["CELLS(2)", "GRID(1,1)", "LEN(\"AB\")", "(WORD$<\"B\")", "RAND(9)", "(RND(0)<0.5)"]).into()
            }
            7 => format!("({}){}", self.expr(depth - 1), self.pick(&["/3", " DIV 2", " MOD 7", "/(1+3)"])),
            8 => self.pick(&["(1 EXOR 3)", "(RAND(9)&(6!1))", "2^(1+1)", "(-(2^2))", "ASC(\"A\")", "(1/3*3)"]).into(),
            9 | 10 => format!("{}{}{}", self.expr(depth - 1), self.pick(&OPERATORS), self.expr(depth - 1)),
            _ => format!("({}{}{})", self.expr(depth - 1), self.pick(&OPERATORS), self.expr(depth - 1)),
        }
    }

    fn simple(&mut self) -> String {
        match self.below(16) {
            0..=3 => format!("LET {}=(1+{}) MOD 50", self.pick(&NUMBERS), self.expr(2)),
            4..=7 => format!("PRINT {};\" \";{}", self.expr(2), self.expr(1)),
            8 => format!("CELLS(2)={}", self.expr(1)),
            9 => format!("EXEC SHOW, {}", self.expr(1)),
            10 => "READ WORD$:? \"[\";WORD$;\"]\"".into(),
            11 => self
                .pick(&["RESTORE", "RESTORE #LAST", "RESTORE 250", "RESTORE 400", "GOSUB 9000", "-MOVE 1536,1537,0"])
                .into(),
            12 => self.pick(&["? \"A\";CHR$(66);\"C \"", "? \"\"\"Q\"\"\"", "? 1,2", "? \"\"", "? \"a\\9Bb\""]).into(),
            13 => format!("WORD$=\"{}\":? LEN(WORD$);WORD$(LEN(WORD$))", "ab\"\"c".repeat(1 + self.below(35) as usize)),
            14 => format!("FOR I=1 TO {}:? I;:NEXT I", self.pick(&["2", "%3", "X MOD 3"])),
            _ => format!("IF {}:? \"T\":ENDIF", self.expr(1)),
        }
    }

    fn block(&mut self, depth: u32) {
        for _ in 0..2 + self.below(2) {
            let line = match self.below(if depth == 0 { 8 } else { 13 }) {
                0..=3 => self.simple(),
                4 => format!("IF {} THEN {}:{}", self.expr(2), self.simple(), self.simple()),
                5 => format!("IF {} THEN {}:IF {} THEN {}", self.expr(1), self.simple(), self.expr(1), self.simple()),
                6 => format!("IF {} THEN REM nothing", self.expr(1)),
                7 => {
                    let items: Vec<_> = (0..=self.below(30)).map(|_| self.pick(&ITEMS)).collect();
                    format!("{}DATA 0,{}", self.pick(&["", "", "IF X THEN "]), items.join(","))
                }
                kind => {
                    let (head, foot) = match kind {
                        8 => ("DO".into(), "IF 1 THEN EXIT\nLOOP"),
                        9 => (format!("FOR K{depth}=0 TO 1"), ["NEXT K1", "NEXT K2"][depth as usize - 1]),
                        _ => (format!("IF {}", self.expr(2)), "ENDIF"),
                    };
                    self.line(&head);
                    self.block(depth - 1);
                    if kind == 10 {
                        self.line("ELSE");
                        self.block(depth - 1);
                    }
                    foot.into()
                }
            };
            self.line(&line);
        }
    }

    /// A block, which a jump of some kind may pass over.
    fn section(&mut self) {
        self.number += 100;
        self.labels += 1;
        let (to, label, condition) = (self.number, self.labels, self.expr(1));
        let jump = match self.below(12) {
            0 => format!("IF {condition} THEN {to}"),
            1 => format!("IF {condition} THEN GOTO {to}"),
            2 => format!("IF {condition}\nGOTO {to}\nENDIF"),
            3 => format!("IF X THEN IF {condition} THEN {to}"),
            4 => format!("ON ({condition})<>0 GOTO {to}"),
            5 => format!("IF {condition} THEN GO# PAST{label}"),
            6 => format!("IF {condition} THEN GOTO {to}+50*RAND(2)"),
            // The ELSE and the ENDIF belong to the IF in the line before.
            7 => format!("IF {condition}\nIF X THEN ? \"U\":ELSE\n? \"V\"\nIF E THEN ? \"W\":ENDIF"),
            _ => "REM nothing".into(),
        };
        self.line(&jump);
        self.block(2);
        self.line(&format!("# PAST{label}\n{to} REM\n{} ? {label};\" \";{}", to + 50, NUMBERS.join(";")));
    }
}
