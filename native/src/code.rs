//! The machine's instructions. They work on a function's registers, of which its parameters are the first.
//!
//! A call's arguments lie in consecutive registers from `base`, and become the callee's first ones where they are.

use crate::document::Op;
use crate::value::{Kinds, Value};

pub type Register = u16;
pub const MOST_REGISTERS: usize = 2000;
/// The most that a steady value can take.
pub const STEADY_ARGUMENTS: usize = 3;
/// The index of an instruction.
pub type Label = u16;
/// A function's instructions, and enough after them that no label needs a test of bounds.
pub type Code = [Instruction; LONGEST_CODE];
pub const LONGEST_CODE: usize = 1 << Label::BITS;

pub struct Function {
    /// The place of its first instruction among the program's.
    pub start: usize,
    pub parameters: usize,
    pub registers: usize,
    /// The steps and the depth that a call is charged, for itself and for the calls that were written out in it.
    pub steps: i64,
    pub depth: u32,
    pub may_pause: bool,
    pub is_remembered: bool,
    /// It works out one real number from another, and is long enough that recent results are worth keeping.
    pub is_a_formula: bool,
}

/// An operand that is in a register; or, with an offset, in a field of the thing that is there.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub register: Register,
    pub offset: u16,
    pub kinds: Kinds,
}

impl From<Register> for Source {
    fn from(register: Register) -> Self {
        Self { register, offset: 0, kinds: Kinds::new(0, 0) }
    }
}

/// What is gathered by a comprehension.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Gathering {
    List,
    Map,
}

/// A jump is taken if its test comes out as `when`.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Instruction {
    Constant { to: Register, value: Value },
    Copy { to: Register, from: Register },
    Copies { to: [Register; 2], from: [Register; 2] },
    State { to: Register, cell: u32 },
    SetState { from: Register, cell: u32 },
    Field { to: Register, from: Source },
    /// A field of a thing that is known.
    Cell { to: Register, cell: u32 },
    SetField { from: Register, to: Source },
    Contents { to: Register, zone: Source },
    ContentsOf { to: Register, zone: Value },
    Count { to: Register, list: Source },
    CountIn { to: Register, zone: Source },
    AddCountIn { to: Register, a: Register, zone: Source },
    Part { to: Register, list: Register, place: u32 },
    Item { to: Register, list: Register, place: Source },
    Entry { to: Register, map: Source, key: Register },
    EntryOf { to: Register, map: Source, key: Value },
    Every { to: Register, kind: u32 },
    Owner { to: Register, thing: Register, is_needed: bool },
    Some { to: Register, from: Source, is_owner: bool },
    Cast { to: Register, from: Register, kinds: Kinds },
    LabelOf { to: Register, from: Register },
    DesignOf { to: Register, from: Register },
    List { to: Register, base: Register, count: u16 },
    /// The list of a message's words, with the registers from `base` on in its holes, which are `ABSENT`.
    Message { to: Register, base: Register, words: Value },
    /// Veils a hole of a message, or one that is a field. Registers are free from `free` on.
    WriteDown { to: Register, from: Register, free: Register },
    WriteDownField { to: Register, from: Source, field: u32, free: Register },

    Add { to: Register, a: Register, b: Register },
    AddInt { to: Register, a: Register, b: i32 },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },
    Real { to: Register, a: Register },
    AddReal { to: Register, a: Register, b: Register },
    SubtractReal { to: Register, a: Register, b: Register },
    MultiplyReal { to: Register, a: Register, b: Register },
    DivideReal { to: Register, a: Register, b: Register },
    /// `a * b + c * sign`, rounded after each.
    MultiplyAdd { to: Register, a: Register, b: Register, c: Register, sign: f64 },
    /// `a * times + plus`, and `a / by + plus`. Nothing changes by adding -0.
    Scale { to: Register, a: Register, times: f64, plus: f64 },
    Shrink { to: Register, a: Register, by: f64, plus: f64 },
    Abs { to: Register, a: Register },
    /// The larger of two numbers, or else the lesser.
    Extreme { to: Register, a: Register, b: Register, is_larger: bool },
    /// One of the sizes of a point or a shape, as a real number.
    Coordinate { to: Register, from: Source, place: u8 },
    /// The same size of two of them: their sum or their difference, perhaps without its sign, and then scaled.
    Coordinates { to: Register, a: Register, b: Register, place: u8, sign: i8, drops_sign: bool, times: f32, plus: f64 },
    /// `a` and so many times one such size.
    AddCoordinate { to: Register, a: Register, from: Register, place: u8, times: f64 },
    Centre { to: Register, shape: Source },
    Sqrt { to: Register, a: Register },
    Point { to: Register, x: Register, y: Register },
    Join { to: Register, a: Register, b: Register },
    Unary { op: Op, to: Register, a: Register },
    Binary { op: Op, to: Register, a: Register, b: Register },
    /// Any other operation, on `count` operands. `index` is what it refers to, or its site.
    Routine { op: Op, to: Register, base: Register, count: u16, index: u32 },

    Jump { target: Label },
    JumpIs { a: Source, value: Value, when: bool, target: Label },
    JumpEqual { a: Source, b: Source, when: bool, target: Label },
    JumpLess { a: Register, b: Register, when: bool, target: Label },
    JumpLessInt { a: Source, b: i32, when: bool, target: Label },
    /// Tests `a * sign < b`.
    JumpLessReal { a: Register, b: f64, sign: f32, when: bool, target: Label },
    JumpKind { a: Register, kinds: Kinds, when: bool, target: Label },
    JumpContains { item: Source, list: Source, when: bool, target: Label },
    /// `JumpEqual` and `JumpContains`, for values that nothing else equals; and for such an item that is known.
    JumpSame { a: Source, b: Source, when: bool, target: Label },
    JumpHolds { item: Source, list: Source, when: bool, target: Label },
    JumpHas { item: Value, list: Source, when: bool, target: Label },
    JumpText { a: Source, text: Value, when: bool, target: Label },
    JumpInside { thing: Register, zone: Source, when: bool, target: Label },
    /// Tests whether an effect listens to a value, or one of its hooks is running. Charges `work` for its other hooks.
    JumpHeard { event: u32, hooks: u32, work: u32, when: bool, target: Label },

    /// Jumps if the list is empty. Otherwise, charges `steps` for each item, and splits it into `item` and `rest`.
    Loop { item: Register, rest: Register, list: Source, steps: u32, target: Label, is_a_zone: bool },
    /// Takes an item off `rest` and jumps to the loop's body, unless there is none.
    Next { item: Register, rest: Register, target: Label },
    Spend { steps: u32 },
    /// Charges for comparing or hashing a list, a map or a text.
    Charge { value: Register },
    StartGathering { mark: Register },
    Gather { item: Register },
    /// Its mark is in `to`.
    EndGathering { to: Register, gathering: Gathering },

    Call { to: Register, base: Register, function: u32 },
    Recall { to: Register, base: Register, function: u32 },
    /// The same, with one argument, which may have to be something.
    RecallFor { to: Register, base: Register, argument: Source, is_needed: bool, function: u32 },
    /// A call of a steady value. Its arguments are anywhere, and the registers from `free` on are free.
    Steady { to: Register, arguments: [Register; STEADY_ARGUMENTS], free: Register, number: u16, function: u32 },
    /// An event that has hooks, several bodies, or runs to keep track of.
    Fire { to: Register, base: Register, count: u16, event: u32 },
    Return { value: Register },
    ReturnConstant { value: Value },
    Fail,
    GiveUp,
}

const _: () = assert!(size_of::<Instruction>() == 24);

impl Instruction {
    /// For a jump that has a test.
    pub fn test_mut(&mut self) -> Option<(&mut bool, &mut Label)> {
        use Instruction::*;
        match self {
            JumpIs { when, target, .. }
            | JumpEqual { when, target, .. }
            | JumpLess { when, target, .. }
            | JumpLessInt { when, target, .. }
            | JumpLessReal { when, target, .. }
            | JumpHeard { when, target, .. }
            | JumpSame { when, target, .. }
            | JumpHolds { when, target, .. }
            | JumpKind { when, target, .. }
            | JumpContains { when, target, .. }
            | JumpHas { when, target, .. }
            | JumpText { when, target, .. }
            | JumpInside { when, target, .. } => Option::Some((when, target)),
            _ => None,
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump { target } | Self::Loop { target, .. } | Self::Next { target, .. } => Some(target),
            _ => self.test_mut().map(|it| it.1),
        }
    }
}
