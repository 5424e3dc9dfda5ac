//! Errors and warnings.

/// Errors and warnings.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<String>);

impl Diagnostics {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text for a terminal.
    pub fn render(&self, _color: bool) -> String {
        self.0.concat()
    }
}

impl std::fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
