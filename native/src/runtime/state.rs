//! A game's state: flat arrays of values, which a clone copies.

use super::decisions::Decision;
use super::frames::Frame;
use super::questions::Sealed;
use crate::playing::watch::Watch;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Zone {
    /// `ABSENT` once its holder is destroyed.
    pub contents: Value,
    pub holder: Value,
    pub model: usize,
    /// Who sees into it; none if it hangs on a thing, whose owner and whose own place may change.
    pub viewers: Option<i32>,
}

/// One run of a tracked event, with what to put back when it ends.
#[derive(Clone, Copy)]
pub struct Run {
    pub event: usize,
    pub arguments: Value,
    pub active: Value,
    pub busy: usize,
    pub used: Value,
}

/// A lasting effect, and its end.
#[derive(Clone, Copy)]
pub struct Lasting {
    pub effect: Value,
    pub event: Option<usize>,
    pub at_start: bool,
    pub pattern: Value,
    pub kept: Value,
    pub run: Option<usize>,
}

/// A hook that is running, or with no event the window of `anytime` menus.
#[derive(Clone, Copy)]
pub struct Busy {
    pub hook: usize,
    pub holder: Value,
    pub event: Option<usize>,
    pub arguments: Value,
}

#[derive(Clone)]
pub struct State {
    /// The global variables, and then each thing's cells.
    pub cells: Vec<Value>,
    pub zones: Vec<Zone>,
    /// By kind, for those that the rules list.
    pub every: Vec<Value>,
    /// For each `Hooks`, the listeners that lasting effects bring.
    pub listening: Vec<Value>,
    pub effects: Vec<Lasting>,
    /// For each steady value, a number that changes with the fields that it reads.
    pub editions: Vec<u64>,
    /// By period, what `once per` has used up.
    pub used: Vec<Value>,
    /// For each group of resets, the things and fields that were assigned.
    pub touched: Vec<Vec<(Value, usize)>>,
    pub set_aside: Vec<Value>,
    pub running: Vec<Run>,
    pub busy: Vec<Busy>,
    pub postponed: Vec<Value>,
    pub stack: Vec<Frame>,
    pub decision: Option<Decision>,
    pub sealed: Vec<Sealed>,
    pub active: Value,
    /// Those that `finish` named, or `none`.
    pub winning: Value,
    pub over: bool,
    /// The things that play has made, and how many of each kind.
    pub made: Vec<Value>,
    pub made_by_kind: Vec<u32>,
    pub counts: Counts,
    pub seed: Seed,
    pub ask_single: bool,
    pub fails_on_todo: bool,
    /// Nothing is noted in a game that nobody watches.
    pub watch: Option<Box<Watch>>,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub alive: usize,
    pub owned: usize,
    pub revealed: usize,
    pub touched: usize,
    pub arrivals: i32,
    pub draws: u64,
    pub asked: u64,
    pub answered: u64,
    pub turns: u64,
    /// At least as many as Python's history would hold.
    pub entries: u64,
}

/// A seed in decimal, which is the key of a game's draws.
pub type Seed = arrayvec::ArrayString<64>;

impl State {
    /// Becomes a copy of another game, in the memory that it already has.
    pub fn copy_from(&mut self, other: &State) {
        macro_rules! each {
            ($($field:ident),*) => {
                let State { $($field),* } = other;
                $(self.$field.clone_from($field);)*
            };
        }
        each!(
            cells,
            zones,
            every,
            listening,
            effects,
            editions,
            used,
            touched,
            set_aside,
            running,
            busy,
            postponed,
            stack,
            decision,
            sealed,
            active,
            winning,
            over,
            made,
            made_by_kind,
            counts,
            seed,
            ask_single,
            fails_on_todo,
            watch
        );
    }

    /// The values that say where play stands, apart from cells and zones. Samples exchange the things in them.
    pub fn visit_position(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        let lists = [&mut self.listening, &mut self.used, &mut self.set_aside, &mut self.postponed];
        lists.into_iter().flatten().chain([&mut self.active, &mut self.winning]).for_each(&mut *visit);
        self.touched.iter_mut().flatten().for_each(|it| visit(&mut it.0));
        self.effects.iter_mut().flat_map(|it| [&mut it.pattern, &mut it.kept]).for_each(&mut *visit);
        self.running.iter_mut().flat_map(|it| [&mut it.arguments, &mut it.active, &mut it.used]).for_each(&mut *visit);
        self.busy.iter_mut().flat_map(|it| [&mut it.holder, &mut it.arguments]).for_each(&mut *visit);
        self.stack.iter_mut().for_each(|it| it.visit(visit));
        self.decision.iter_mut().for_each(|it| it.visit(visit));
        self.sealed.iter_mut().for_each(|it| it.visit(visit));
    }

    /// Every value that may lie on the heap. Gives roughly how many were looked at.
    pub fn visit_all(&mut self, visit: &mut dyn FnMut(&mut Value)) -> usize {
        self.visit_position(visit);
        let contents = self.zones.iter_mut().map(|it| &mut it.contents);
        self.cells.iter_mut().chain(&mut self.every).chain(contents).filter(|it| it.is_record()).for_each(visit);
        self.cells.len()
    }
}
