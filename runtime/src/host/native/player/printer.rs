//! `P:`, a text file that grows like a printer's paper.

use std::fs::{self, File};
use std::io::{self, LineWriter, Write};
use std::path::PathBuf;

use super::terminal::Terminal;
use crate::atascii;
use crate::host::native::places;

pub struct Printer {
    program_name: &'static str,
    chosen: Option<PathBuf>,
    /// Opened at the first character, for most programs never print.
    paper: Option<LineWriter<File>>,
    has_complained: bool,
}

impl Printer {
    pub fn new(program_name: &'static str, chosen: Option<PathBuf>) -> Self {
        Self { program_name, chosen, paper: None, has_complained: false }
    }

    pub fn put(&mut self, character: u8, terminal: &mut Terminal) -> io::Result<()> {
        let result = self.paper(terminal).and_then(|paper| write!(paper, "{}", atascii::to_char(character)));
        // The program only learns that the printer does not answer, so the person is told why.
        if let Err(cause) = &result
            && !std::mem::replace(&mut self.has_complained, true)
        {
            terminal.say(format_args!("{}: cannot print: {cause}; --printer names another file", self.program_name));
        }
        result
    }

    fn paper(&mut self, terminal: &mut Terminal) -> io::Result<&mut LineWriter<File>> {
        let paper = match self.paper.take() {
            Some(paper) => paper,
            None => LineWriter::new(self.open(terminal)?),
        };
        Ok(self.paper.insert(paper))
    }

    fn open(&self, terminal: &mut Terminal) -> io::Result<File> {
        let append = |path| File::options().create(true).append(true).open(path);
        if let Some(path) = &self.chosen {
            return append(path);
        }
        let path =
            places::printer_file(self.program_name).ok_or_else(|| io::Error::other("there is no home folder"))?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = append(&path)?;
        terminal.say(format_args!("{}: printing to {}", self.program_name, path.display()));
        Ok(file)
    }
}
