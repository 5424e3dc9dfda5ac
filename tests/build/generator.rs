//! Makes up programs for comparing the optimised code with the general code.
//!
//! Each has its own mix of well-nested blocks, wild jumps, stray closers and traps, so that every analysis meets both
//! what it can prove and what it cannot. They print their variables and the clock as they go.

const VARIABLES: [&str; 8] = ["A", "B", "C", "D", "I", "J", "K", "X"];
/// Names that generated code has a use for, or that Rust reserves. One program in three has them.
const ODD_NAMES: [&str; 12] =
    ["V", "ATARI", "LEFT", "ARGUMENTS", "VALUE", "PLACE", "MATCH", "SELF", "NUM", "_", "__VERBATIM_0_", "ADDRESS"];
/// Operands that read memory, take addresses or run machine code. The routine gives its first argument.
const PROBES: [&str; 10] = [
    "PEEK(1536+PEEK(1536))",
    "PEEK(Y)",
    "DPEEK(Y+1)",
    "SGN(ADR(\"X\"))",
    "(ADR(\"X\")+3000000000>1)",
    "(-ADR(\"X\")<A)",
    "PEEK(ADR(S$)+1)",
    "PEEK(ADR(\"Q\"))",
    "USR(ADR(U$),ABS(K) MOD 9)",
    "USR(ADR(U$),PEEK(Y))",
];
const SET_UP: &str = "DIM U$(8):U$=\"\\68\\68\\85\\D5\\68\\85\\D4\\60\":READ Y:GRAPHICS 7:COLOR 1:DATA 1536,3,0.5,-2,7";
const CONSTANTS: [&str; 16] =
    ["0", "1", "1", "2", "3", "5", "7", "10", "100", "255", "-1", "0.5", "0.001", "65535", "999999999", "1E+60"];
const OPERATORS: [&str; 20] = [
    "+", "+", "+", "-", "-", "*", "*", "/", " DIV ", " MOD ", "&", "!", " EXOR ", "^", "<", "=", ">=", "<>", " AND ",
    " OR ",
];
const FUNCTIONS: [&str; 8] = ["ABS", "SGN", "INT", "INT", "TRUNC", "FRAC", "RAND", "SQR"];
const CLOSERS: [&str; 9] = ["POP ", "RETURN ", "ENDPROC ", "EXIT ", "WEND ", "LOOP ", "NEXT I", "UNTIL A", "ENDIF "];
const SUBROUTINES: usize = 3;
const STEP: usize = 10;
const REPORT: &str = "? A;\" \";B;\" \";C;\" \";D;\" \";I;\" \";J;\" \";K;\" \";X;\" \";TIME;\" \";PEEK(54283)";

struct Generator {
    state: u64,
    /// A line is `@` where a jump's target is still to be chosen, and `~n` where it is that of subroutine n.
    lines: Vec<String>,
    /// In how many statements of a hundred each kind of disorder occurs.
    jumps: u64,
    strays: u64,
    traps: u64,
    /// Whether operands may be large or fractional, and operators may fail.
    is_rough: bool,
}

/// The program for a seed.
pub fn program(seed: u64) -> String {
    let state = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1;
    let mut it = Generator { state, lines: vec![], jumps: 0, strays: 0, traps: 0, is_rough: false };
    (it.jumps, it.strays, it.traps) = (it.pick(&[0, 0, 4, 15]), it.pick(&[0, 0, 0, 3]), it.pick(&[0, 3, 8]));
    it.is_rough = it.traps > 0 && it.chance(70);
    let first = format!("DIM V(20),M(3,3),S$(20):S$=\"0123456789\"{}", it.pick(&["", "", ":*F +"]));
    it.lines.extend([SET_UP.into(), first]);
    it.lines.extend((it.traps > 0).then(|| "TRAP 9000".into()));
    it.block(14, 0, 0);
    it.lines.push(format!("{REPORT}:END"));
    let mut starts = vec![];
    for index in 0..SUBROUTINES {
        starts.push(STEP * (it.lines.len() + 1));
        it.lines.extend((index == 0).then(|| "PROC §P".into()));
        it.block(3, 1, index + 1);
        it.lines.push(if index == 0 { "ENDPROC" } else { "RETURN" }.into());
    }
    let resume = it.pick(&["GOTO ERL+10", "GOTO ERL+10", "GOTO @", "POP :GOTO @", "RETURN"]);
    let numbered = (STEP..).step_by(STEP).zip(it.lines.clone());
    let handler = (9000, format!("? \"ERROR \";ERR;\" \";ERL:TRAP 9000:{resume}"));
    let listing: String = numbered
        .chain([handler])
        .map(|(number, line)| format!("{number} {}\n", it.with_targets(line, &starts)))
        .collect();
    let (procedure, variable) = if it.chance(33) { (it.pick(&ODD_NAMES), it.pick(&ODD_NAMES)) } else { ("P", "Z") };
    listing
        .replace("§P", procedure)
        .replace("§Z", &format!("{variable}{}", if variable == procedure { "2" } else { "" }))
}

impl Generator {
    fn below(&mut self, limit: u64) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state >> 16) % limit
    }

    fn chance(&mut self, percent: u64) -> bool {
        self.below(100) < percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn with_targets(&mut self, mut line: String, starts: &[usize]) -> String {
        while line.contains('@') {
            line = line.replacen('@', &(STEP as u64 * (2 + self.below(self.lines.len() as u64 - 1))).to_string(), 1);
        }
        starts
            .iter()
            .enumerate()
            .fold(line, |line, (index, start)| line.replace(&format!("~{index}"), &start.to_string()))
    }

    fn expr(&mut self, depth: u32) -> String {
        let rough = self.is_rough;
        match self.below(if depth == 0 { 5 } else { 15 }) {
            0 | 1 => self.pick(&CONSTANTS[..if rough { 16 } else { 11 }]).into(),
            2..=4 => self.pick(&VARIABLES).into(),
            5 => format!("{}({})", self.pick(&FUNCTIONS[..if rough { 8 } else { 7 }]), self.expr(depth - 1)),
            6 if rough => format!("V({})", self.expr(depth - 1)),
            6 => format!("V({})", self.below(21)),
            7 => format!("({}{})", self.pick(&["-", "NOT "]), self.pick(&VARIABLES)),
            9 | 10 => self.pick(&PROBES).into(),
            8 => self.pick(&["§Z", "LEN(S$)", "ASC(S$(2))", "(S$<\"5\")", "M(1,2)", "RAND(4)"]).into(),
            _ => {
                let operator =
                    if rough { self.pick(&OPERATORS) } else { self.pick(&["+", "-", "<", "=", " AND ", " OR "]) };
                format!("({}{operator}{})", self.expr(depth - 1), self.expr(depth - 1))
            }
        }
    }

    /// A statement within the subroutine with this number, from 1, or within the main program for 0.
    fn simple(&mut self, within: usize) -> String {
        let variable = self.pick(&VARIABLES);
        if self.chance(self.jumps) {
            let jump = self.pick(&["GOTO @", "GOTO @", "GOSUB @", "ON K GOTO @,@", "GOTO @+10*RAND(3)", "GOTO @+K"]);
            return format!("IF {} THEN {jump}", self.expr(1));
        }
        if self.chance(self.strays) {
            return format!("IF {} THEN {}", self.expr(1), self.pick(&CLOSERS));
        }
        if self.chance(self.traps) {
            return self.pick(&["TRAP 9000", "TRAP 9000", "TRAP @", "TRAP 40000", "V(A)=1/B"]).into();
        }
        match self.below(18) {
            0 | 1 => format!("{variable}={variable}+{}", self.pick(&["1", "2", "-1"])),
            2 => format!("{variable}={}*{} MOD {}", self.expr(1), self.pick(&VARIABLES), 2 + self.below(20)),
            3 => format!("V({})={}", self.below(21), self.expr(2)),
            4 => format!("POKE 1536+RAND(9),RAND(9):S$(3)=STR$({})", self.expr(1)),
            5 | 6 => REPORT.into(),
            9 => format!("RESTORE :READ Y,{variable},§Z"),
            10 => format!("PLOT RAND(9),ABS({variable}) MOD 80:DRAWTO 20,RAND(9):LOCATE RAND(20),3,{variable}"),
            11 => format!("LET §Z={}:POKE Y+1,{}&7", self.expr(2), self.pick(&PROBES[..4])),
            7 if within == 0 => self
                .pick(&["EXEC §P", "ON RAND(3) EXEC §P,§P", "GOSUB ~1", "ON RAND(3) GOSUB ~1,~2", "X=~2:GOSUB X"])
                .into(),
            7 if within < SUBROUTINES => "GOSUB ~2".into(),
            8 if within == SUBROUTINES => "D=D+1:IF D MOD 4 THEN GOSUB ~2".into(),
            _ => format!("{variable}={}", self.expr(3)),
        }
    }

    /// Adds a statement to the last line, or on a line of its own.
    fn add(&mut self, statement: String) {
        let joins = self.chance(40);
        match self.lines.last_mut() {
            Some(last)
                if joins
                    && last.len() + statement.len() < 70
                    && !last.contains("THEN")
                    && !last.starts_with("PROC") =>
            {
                *last += &format!(":{statement}");
            }
            _ => self.lines.push(statement),
        }
    }

    fn block(&mut self, statements: u64, depth: u32, within: usize) {
        for _ in 0..statements {
            if depth > 2 || self.chance(62) {
                let statement = self.simple(within);
                self.add(statement);
                continue;
            }
            let (counter, condition) = (self.pick(&VARIABLES), self.expr(2));
            let step = self.pick(&["", "", " STEP 2", " STEP -1", " STEP 0.5", " STEP SGN(B)+2"]);
            let limit = self.pick(&["3", "4", "RAND(5)", "ABS(A) MOD 6"]);
            let (opener, closer) = match self.below(7) {
                0 | 1 => (format!("FOR {counter}=1 TO {limit}{step}"), format!("NEXT {counter}")),
                2 => (format!("{counter}=0:WHILE {counter}<3 AND RAND(9)"), format!("{counter}={counter}+1:WEND ")),
                3 => ("REPEAT ".into(), format!("UNTIL RAND(3)=0 OR {condition}")),
                4 => ("DO ".into(), "IF RAND(3)=0:EXIT :ENDIF :LOOP ".into()),
                _ => (format!("IF {condition}"), "ENDIF ".into()),
            };
            let is_branch = closer == "ENDIF ";
            self.add(opener);
            let inner = 1 + self.below(3);
            self.block(inner, depth + 1, within);
            if self.chance(30) {
                let leave = ["EXIT ", "ENDPROC ", "RETURN ", "POP :RETURN "][if self.chance(50) { within } else { 0 }];
                self.add(if is_branch { "ELSE ".into() } else { format!("IF RAND(4)=0 THEN {leave}") });
                self.block(1, depth + 1, within);
            }
            self.add(closer);
        }
    }
}
