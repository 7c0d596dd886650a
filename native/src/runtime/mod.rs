//! What instructions call. Each module is the twin of the one of that name in `interpreter/runtime/`, which says what
//! the rules mean. Throughout, `stack` is the registers that are still free.

mod calls;
pub mod chance;
pub mod decisions;
mod digests;
mod figures;
pub mod frames;
pub mod hooks;
mod interpreter;
mod lasting;
pub mod legality;
pub mod listeners;
pub mod lists;
pub mod machine;
mod moves;
pub mod numbers;
pub mod offers;
mod operations;
mod point_questions;
pub mod questions;
mod rows;
pub mod secrets;
pub mod state;
pub mod steady;
pub mod texts;
mod things;
