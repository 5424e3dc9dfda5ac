//! The number layer.
