//! What a command line can ask of the window. A build without one reads these too, and has no use for them.

#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    pub scale: Option<u64>,
    /// In percent.
    pub volume: Option<u64>,
    pub full_screen: bool,
    pub arrows_type: bool,
    pub keys: Vec<crate::KeyBinding>,
}
