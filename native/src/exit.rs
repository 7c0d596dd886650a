//! The ways in which rules leave early, and the limits that this engine keeps to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::value::Value;

/// It is as wide as a value, so that a `Flow` is returned in two of the processor's registers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u64)]
pub enum Exit {
    /// A rule error, which the Python engine meets at the same point.
    Fault,
    /// One such error, which an `in play if` forgives.
    NoOwner,
    /// Near a limit, or at something that this engine does not judge. Python plays the game instead.
    Unsure,
    Stop,
    Finish,
    Interrupted,
}

pub type Flow<T = Value> = Result<T, Exit>;

impl Exit {
    pub fn is_rule_error(self) -> bool {
        matches!(self, Self::Fault | Self::NoOwner)
    }
}

// This engine counts at least what Python does, and gives up below Python's limits. So it never finishes a game that
// Python would stop, and its counts need not be exact.
pub const STEPS: i64 = 1_900_000;
pub const WORK: i64 = 30_000_000;
pub const DEPTH: u32 = 300;
pub const HISTORY: u64 = 4_000_000;
pub const THINGS: usize = 99_000;
pub const LIST: usize = 100_000;
pub const NESTED_ITEMS: usize = 1_000_000;
pub const TEXT: usize = 100_000;

// These are this engine's own.
pub const PLAYERS: usize = 30;
pub const CELLS: usize = 30_000_000;
pub const NESTING: u32 = 48;
/// Bytes of the thread's stack that rules may use. The smallest threads have 1 MB, and unoptimised frames are large.
pub const STACK: usize = if cfg!(debug_assertions) { 4 << 20 } else { 512 << 10 };
const EFFORT: usize = 60_000_000;

/// Counts the work of what only reads, such as a comparison. Values share their parts, so their size does not bound it.
#[derive(Default)]
pub struct Effort(AtomicUsize);

impl Effort {
    #[inline(always)]
    pub fn add(&self, work: usize) -> Flow<()> {
        let total = self.0.load(Relaxed) + work;
        self.0.store(total, Relaxed);
        sure(total < EFFORT)
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        *self.0.get_mut() = 0;
    }
}

impl Clone for Effort {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// About where the thread's stack ends now.
#[inline(always)]
pub fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// Tells the compiler that a way out is seldom taken, so that it lays out the others well.
#[inline(always)]
pub fn rarely<T>(exit: Exit) -> Flow<T> {
    #[cold]
    fn seldom() {}
    seldom();
    Err(exit)
}

#[inline(always)]
pub fn sure(holds: bool) -> Flow<()> {
    if holds { Ok(()) } else { rarely(Exit::Unsure) }
}
