//! Draws a diagnostic in rustc's manner.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Diagnostic;

pub fn render(diagnostic: &Diagnostic, color: bool) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    if let Some(place) = &diagnostic.place {
        let label = place.basic_line.map(|number| format!("in BASIC line {number}"));
        let mark = AnnotationKind::Primary.span(place.marked.clone()).label(label);
        let snippet = Snippet::source(&place.text).line_start(place.line).annotation(mark);
        group = if place.is_cut {
            group.element(Origin::path(&place.file).line(place.line).char_column(place.column)).element(snippet)
        } else {
            group.element(snippet.path(&place.file))
        };
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(help));
    }
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n\n"
}
