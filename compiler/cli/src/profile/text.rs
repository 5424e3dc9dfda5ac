//! A profile for the terminal.

use super::figures::{Figures, Table};

pub fn render(figures: &Figures) -> String {
    let summary = figures.summary.iter().map(|sentence| format!("{sentence}\n"));
    summary.chain(figures.tables.iter().map(table)).collect()
}

fn table(table: &Table) -> String {
    let body = table.rows.iter().map(|row| row.numbers.iter().chain([&row.text]).map(String::as_str).collect());
    let rows: Vec<Vec<&str>> = [table.headings.to_vec()].into_iter().chain(body).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table.headings.len() - 1).map(width).chain([0]).collect();
    let line = |row: &Vec<&str>| {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        cells.join("  ") + "\n"
    };
    format!("\n{}\n{}", table.title, rows.iter().map(line).collect::<String>())
}
