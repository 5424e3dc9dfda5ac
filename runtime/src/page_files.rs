//! The half of a web page that is not Rust. `tbc` joins it to a program's module.

/// Every module that plays in this version's page holds this text.
pub const SIGNATURE: &str = concat!("the page of tbc-runtime ", env!("CARGO_PKG_VERSION"), ".");

/// Has `{{title}}`, `{{style}}`, `{{module}}`, `{{script}}` and `{{loader}}`, in this order.
#[cfg(feature = "sources")]
pub const HTML: &str = include_str!("host/page/web/page.html");

/// The style sheet.
#[cfg(feature = "sources")]
pub const STYLE: &str = include_str!("host/page/web/page.css");

/// Unpacks and starts the script.
#[cfg(feature = "sources")]
pub const LOADER: &str = include_str!("host/page/web/loader.js");

/// The parts share one scope.
#[cfg(feature = "sources")]
pub const SCRIPT: &str = concat!(
    "'use strict';\n",
    include_str!("host/page/web/elements.js"),
    include_str!("host/page/web/machine.js"),
    include_str!("host/page/web/screen.js"),
    include_str!("host/page/web/sound.js"),
    include_str!("host/page/web/keys.js"),
    include_str!("host/page/web/touch.js"),
    include_str!("host/page/web/saves.js"),
    include_str!("host/page/web/help.js"),
    include_str!("host/page/web/run.js"),
    include_str!("host/page/web/game.js"),
);
