//! A rulebook as the machine holds it, for one number of players and one set of options.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::code::{Code, Function, Instruction};
use crate::dice::DiceTable;
use crate::document::{Document, Form, SeenBy, Sort, Timing};
use crate::heap::Heap;
use crate::value::{Kinds, Value};

// Every rulebook starts with these kinds and events.
pub const PLAYER: usize = 1;
pub const EFFECT: usize = 2;
pub const ROLL: usize = 0;
pub const MOVE: usize = 1;
pub const ROW_OF: usize = 2;
pub const DECIDER: usize = 3;
pub const SEES: usize = 4;
/// An action's arguments start with `this`, `player`, its holder, kept locals and the menu's arguments.
pub const ACTION_HEADER: usize = 5;
pub const MOST_ARGUMENTS: usize = 32;

/// The cells that every thing starts with. Its fields and its zones follow.
pub mod cell {
    pub const ORIGIN: usize = 0;
    /// Its copy's number, which is 0 for a design; or, for a thing that play made, how many of its kind there then were.
    pub const NUMBER: usize = 1;
    pub const SERIAL: usize = 2;
    pub const LABEL: usize = 3;
    // From here on, they belong to the thing's place: a sample moves them with it.
    pub const ZONE: usize = 4;
    pub const OWNER: usize = 5;
    pub const REVEALED: usize = 6;
    pub const SET_ASIDE: usize = 7;
    pub const ARRIVAL: usize = 8;
    pub const FIELDS: usize = 9;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Thing,
    Effect,
    Kind,
    Top,
}

/// A place in the rules that asks or rolls.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub at: u32,
    pub private: bool,
    pub sealed: bool,
    pub is_an_offer: bool,
    pub form: Form,
}

/// The site at which players order hooks.
pub const ORDERING: usize = 0;

pub struct Kind {
    pub kinds: Kinds,
    /// Itself, and those above it.
    pub lineage: Vec<usize>,
    /// How many cells one of its things has.
    pub size: usize,
    pub fields: Vec<usize>,
    pub zones: Vec<usize>,
    /// The cells of the fields that change and may hold things, which a sample must look into.
    pub links: Vec<usize>,
    pub is_listed: bool,
    /// The numbers of the steady values that list its things.
    pub readers: Vec<u16>,
    pub is_always_seen: bool,
    pub origin: usize,
}

pub struct Field {
    pub kinds: Kinds,
    pub offset: usize,
    pub seen_by: SeenBy,
    /// The resets that it belongs to, if it is declared with `until`.
    pub resets: Option<usize>,
    pub changes: bool,
    pub may_hold_things: bool,
    pub hides: bool,
    /// The numbers of the steady values that read it.
    pub readers: Vec<u16>,
}

impl Field {
    /// Whether nothing needs to know when it is assigned.
    pub fn is_plain(&self) -> bool {
        self.resets.is_none() && self.readers.is_empty()
    }
}

pub struct ZoneModel {
    pub holds: Kinds,
    pub seen_by: SeenBy,
    /// For one that hangs on things, their kinds and the cell that has it. Otherwise, the zone itself is `value`.
    pub holders: Option<(Kinds, usize)>,
    pub value: Value,
}

/// What a thing takes from its declaration and its kinds.
#[derive(Clone)]
pub struct Origin {
    pub name: Value,
    pub label: Value,
    pub description: Value,
    pub kind: usize,
    /// The cells that a thing starts with.
    pub cells: Vec<Value>,
    /// The fields that are worked out, in their order, each with its function.
    pub formulas: Vec<(usize, usize)>,
    pub methods: FxHashMap<usize, usize>,
    pub in_play: Option<usize>,
    /// By the index of their `Hooks`, and the place among the arguments at which they name `self`.
    pub hooks: FxHashMap<(usize, usize), Vec<usize>>,
    /// For a lasting effect, by the index of their `Hooks`.
    pub effect_hooks: Vec<(usize, usize)>,
    pub event: Option<usize>,
    pub design: Value,
    pub copies: Value,
}

/// The things that have a hook or an action.
#[derive(Clone, Copy)]
pub enum Holders {
    Nobody,
    Kind(usize),
    Copies(Value),
    /// The effects of this origin.
    Effect(usize),
}

pub struct Hook {
    pub timing: Timing,
    pub level: Level,
    pub guard: Option<usize>,
    pub body: Option<usize>,
    pub gate: Option<usize>,
    pub lifts: Vec<Value>,
}

/// Where to look for the listeners of one event.
#[derive(Default)]
pub struct Hooks {
    pub top: Vec<usize>,
    pub self_positions: Vec<usize>,
    pub watchers: Vec<(usize, Holders)>,
    pub has_others_than_effects: bool,
    pub lifts: Vec<Value>,
    pub timings: Timings,
}

#[derive(Clone, Copy, Default)]
pub struct Timings(u8);

impl Timings {
    pub fn add(&mut self, timing: Timing) {
        self.0 |= 1 << timing as u8;
    }

    pub fn has(self, timing: Timing) -> bool {
        self.0 >> timing as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What an event does, hooks aside.
#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Function(usize),
    /// That of its first argument's origin.
    Method,
    Menu,
    BuiltIn,
}

#[derive(Clone, Copy)]
pub struct Requirement {
    pub name: Value,
    pub choices: usize,
    pub holds: usize,
}

pub struct Event {
    pub sort: Sort,
    pub arity: usize,
    pub body: Body,
    /// For a method, its function by origin.
    pub methods: Vec<Option<u32>>,
    /// Only if it has holes: the others need no working out.
    pub label: Option<usize>,
    pub active: Option<usize>,
    pub hooks: Option<usize>,
    pub permissions: Option<usize>,
    pub is_tracked: bool,
    pub is_turn: bool,
    pub resets_at_start: Option<usize>,
    pub resets_at_end: Option<usize>,
    /// Its place in a game's `used`, if something is done once in each of its runs.
    pub period: Option<usize>,
    pub requirements: Vec<Requirement>,
    /// Each a period and the function that gives the key.
    pub once: Vec<(usize, usize)>,
    pub actions: Vec<usize>,
    /// For an `anytime` menu.
    pub site: usize,
}

pub struct Parameter {
    pub prompt: Option<usize>,
    pub source: usize,
    /// The requirements that are due here and cannot be lifted; and all that are due.
    pub tests: Vec<usize>,
    pub strict_tests: Vec<usize>,
    pub form: Form,
}

pub struct Action {
    pub event: usize,
    /// Its event's.
    pub permissions: Option<usize>,
    pub thing: Value,
    pub level: Level,
    pub holders: Holders,
    pub gate: Vec<usize>,
    pub strict_gate: Vec<usize>,
    pub parameters: Vec<Parameter>,
    pub layout: Vec<usize>,
    pub liftable: Vec<Requirement>,
    /// Its option, if nothing holds it.
    pub choice: Value,
}

pub struct Table {
    pub label: Value,
    pub dice: Value,
    pub spans: Vec<(i64, i64, Value)>,
    pub rows: Value,
    pub nearest: bool,
}

/// The manifest's `hook_order` and `interactions`.
#[derive(Default)]
pub struct Ways {
    pub owners_order_hooks: bool,
    pub move_together: bool,
    pub remember_owners: bool,
    pub allow_loops: bool,
    pub arrival_order: bool,
    pub affected_chooses: bool,
    pub always_compounds: bool,
}

pub struct Program {
    pub document: Arc<Document>,
    pub literals: Heap,
    pub texts: Vec<String>,
    pub dice: DiceTable,
    pub code: Vec<Instruction>,
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    pub kinds: Vec<Kind>,
    pub fields: Vec<Field>,
    /// The global variables are a game's first cells. One that a formula gives is `ABSENT` here.
    pub first_states: Vec<Value>,
    /// For each group of resets, its global variables.
    pub state_resets: Vec<Vec<usize>>,
    pub zones: Vec<ZoneModel>,
    /// Those of the declared things come first, under the same indexes.
    pub origins: Vec<Origin>,
    pub first_effect: usize,
    pub constant_labels: Vec<Value>,
    pub zone_labels: Vec<Value>,
    pub tables: Vec<Table>,
    pub events: Vec<Event>,
    pub hooks: Vec<Hook>,
    pub hook_sets: Vec<Hooks>,
    pub actions: Vec<Action>,
    pub anytime: Vec<usize>,
    pub periods: usize,
    pub steady_values: usize,
    pub options: Vec<Value>,
    pub players: Vec<Value>,
    pub player_list: Value,
    pub player_kinds: Kinds,
    /// The players, the declared things and the designs, each with its number, serial and label.
    pub first_things: Vec<(Value, usize, [Value; 3])>,
    /// How many cells they take. Things that play makes come after.
    pub first_cells: usize,
    pub ways: Ways,
    /// Rules decide who sees what, so working that out may fail, and is never skipped.
    pub asks_who_sees: bool,
}

impl Program {
    #[inline(always)]
    pub fn code_of(&self, function: &Function) -> &Code {
        self.code[function.start..].first_chunk().expect("the code is padded")
    }

    pub fn is_made_in_play(&self, thing: Value) -> bool {
        thing.row() >= self.first_cells
    }
}
