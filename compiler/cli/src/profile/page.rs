//! A profile as one web page, which needs no script.

use html_escape::encode_text;

use super::figures::{Figures, Row, Table};

pub fn render(figures: &Figures) -> String {
    let summary: String =
        figures.summary.iter().map(|sentence| format!("<p>{}</p>\n", encode_text(sentence))).collect();
    let sections = |are_listings| {
        figures.tables.iter().filter(|it| it.is_listing == are_listings).map(section).collect::<String>()
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Profile of {title}</title>\n<style>\n{style}</style>\n\
         <h1>Profile of {title}</h1>\n{summary}{totals}{listings}</html>\n",
        title = encode_text(&figures.title),
        style = include_str!("page.css"),
        totals = sections(false),
        listings = sections(true),
    )
}

fn section(table: &Table) -> String {
    let headings: String = table.headings.iter().map(|heading| format!("<th>{heading}")).collect();
    let row = |Row { numbers, text, line: (program, line), heat }: &Row| {
        let numbers: String = numbers.iter().map(|number| format!("<td>{number}")).collect();
        // The root lets a line with a tenth of the hottest one's time still show.
        let (text, heat) = (encode_text(text), heat.sqrt());
        if table.is_listing {
            format!("<tr id=\"l{program}-{line}\" style=\"--heat:{heat:.2}\">{numbers}<td>{text}\n")
        } else {
            format!("<tr style=\"--heat:{heat:.2}\">{numbers}<td><a href=\"#l{program}-{line}\">{text}</a>\n")
        }
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!("<h2>{}</h2>\n<table>\n<thead><tr>{headings}\n<tbody>\n{rows}</table>\n", encode_text(&table.title))
}
