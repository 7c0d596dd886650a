//! A native engine for arbitre's playouts. README.md says how it is laid out, and how it stays the twin of Python's.

pub mod bots;
mod code;
mod dice;
pub mod document;
pub mod exit;
mod heap;
pub mod learning;
pub mod linking;
mod lowering;
pub mod playing;
pub mod playtesting;
pub mod program;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod runtime;
mod steadiness;
pub mod value;
