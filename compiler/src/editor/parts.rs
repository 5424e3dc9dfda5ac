//! The files of one program, as an editor has them.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::positions::{self, Extent, Place, Position};
use crate::diagnostics::Diagnostic;
use crate::limits;
use crate::load::real;
use crate::source::{self, Source, Span};
use crate::syntax::listing::included_listing;

/// The open files, by their real paths.
pub type Texts = HashMap<PathBuf, String>;

/// So many files may lie between a file and its program's first.
const DEEPEST: usize = 8;
const LISTINGS: [&str; 4] = ["bas", "lst", "tbxl", "txt"];

pub struct Part {
    pub path: PathBuf,
    pub text: String,
    source: Source,
    places: Vec<Place>,
}

pub fn text_of(path: &Path, texts: &Texts) -> String {
    let is_small = || fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= limits::LISTING_SIZE as u64);
    let saved = || Some(String::from_utf8_lossy(&fs::read(is_small().then_some(path)?).ok()?).into_owned());
    texts.get(path).cloned().or_else(saved).unwrap_or_default()
}

fn decode(text: &str) -> Source {
    source::decode("", text.as_bytes(), None, &mut Default::default()).unwrap_or_default()
}

/// The file that starts the program: one in the same folder or the one above that includes this, and so on.
pub fn first_file(path: &Path, texts: &Texts) -> PathBuf {
    let includes = |candidate: &Path, wanted: &Path| {
        let text = Some(text_of(candidate, texts)).filter(|text| text.to_ascii_lowercase().contains("include"));
        let source = decode(&text.unwrap_or_default());
        let mut names = (0..source.line_count()).filter_map(|line| included_listing(&source, line));
        names.any(|(name, _)| real(&candidate.with_file_name(name)) == wanted)
    };
    let includer = |path: &PathBuf| {
        let entries =
            path.ancestors().skip(1).take(2).flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let is_listing =
            |it: &PathBuf| it.extension().is_some_and(|it| LISTINGS.iter().any(|kind| it.eq_ignore_ascii_case(kind)));
        entries.filter(is_listing).filter(|candidate| includes(candidate, path)).min().map(|found| real(&found))
    };
    std::iter::successors(Some(path.to_owned()), includer).take(DEEPEST).last().unwrap_or_default()
}

/// Ties the characters of a program's whole source to those of its files. The first is the one that is being edited.
pub struct Parts {
    pub all: Vec<Part>,
    places: Vec<Place>,
}

impl Parts {
    pub fn new(own: &Path, whole: &Source, texts: &Texts) -> Self {
        let mut parts = Self { all: Vec::new(), places: Vec::new() };
        parts.enter(own.to_owned(), texts);
        let mut part = 0;
        for line in 0..whole.line_count() {
            let (name, file_line) = whole.origin(line);
            if line == 0 || whole.origin(line - 1).0 != name {
                part = parts.enter(real(Path::new(name)), texts);
            }
            let Part { source, places, .. } = &parts.all[part];
            // A file that is not UTF-8 may read otherwise than its text does.
            let start = if file_line <= source.line_count() { source.line(file_line - 1).start } else { 0 };
            let place = |offset| {
                places.get(start + offset).or(places.last()).copied().unwrap_or(Place { part, ..Place::default() })
            };
            parts.places.extend((0..=whole.line(line).len()).map(place));
        }
        parts
    }

    fn enter(&mut self, path: PathBuf, texts: &Texts) -> usize {
        self.all.iter().position(|part| part.path == path).unwrap_or_else(|| {
            let text = text_of(&path, texts);
            let source = decode(&text);
            self.all.push(Part { places: positions::places(self.all.len(), &text, &source), path, text, source });
            self.all.len() - 1
        })
    }

    fn ends(&self, span: Span) -> [Place; 2] {
        let place = |offset: u32| self.places.get(offset as usize).or(self.places.last()).copied().unwrap_or_default();
        let (start, end) = (place(span.start), place(span.end));
        [start, if end.part == start.part && end.byte >= start.byte { end } else { start }]
    }

    pub fn extent(&self, span: Span) -> Extent {
        let [start, end] = self.ends(span);
        Extent { file: self.all[start.part].path.clone(), start: start.position, end: end.position }
    }

    pub fn has_own_lines(&self) -> bool {
        self.places.iter().any(|place| place.part == 0)
    }

    pub fn is_own(&self, span: Span) -> bool {
        self.ends(span)[0].part == 0
    }

    /// The file, and the bytes of its text.
    pub fn bytes(&self, span: Span) -> (&Part, Range<usize>) {
        let [start, end] = self.ends(span);
        (&self.all[start.part], start.byte..end.byte)
    }

    /// The character at a position of the edited file, or the end of its line if that is shorter.
    pub fn offset(&self, position: Position) -> Option<u32> {
        let is_before = |it: &Place| it.part == 0 && it.position.line == position.line && it.position <= position;
        self.places.iter().rposition(is_before).map(|offset| offset as u32)
    }

    /// Where a diagnostic is, unless that is another file.
    pub fn extent_of(&self, diagnostic: &Diagnostic) -> Option<Extent> {
        let Part { path, source, places, .. } = &self.all[0];
        let Some(place) = &diagnostic.place else { return Some(self.top()) };
        if real(Path::new(&place.file)) != *path || place.line > source.line_count() {
            return None;
        }
        let start = source.line(place.line - 1).start + place.column - 1;
        let (start, end) = (places.get(start)?, places.get(start + place.text[place.marked.clone()].chars().count())?);
        Some(Extent { file: path.clone(), start: start.position, end: end.position })
    }

    pub fn top(&self) -> Extent {
        Extent { file: self.all[0].path.clone(), start: Position::default(), end: Position::default() }
    }
}
