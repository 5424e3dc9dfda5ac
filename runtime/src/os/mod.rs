//! The os layer.
