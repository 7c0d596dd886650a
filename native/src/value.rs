//! A value of the language, in 64 bits.
//!
//! The top 16 bits are 0 for what fits in the rest, 1 to 15 for a record on the heap, and more for a real number, whose
//! own bits are shifted up to make that room. A small whole number has all its top 32 bits clear.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value(u64);

/// A value that is an index into one of the program's or the game's tables.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Atom {
    Mark = 1,
    Constant,
    Zone,
    Table,
    Dice,
    Text,
    /// The fixed words of a message, between its holes.
    Words,
}

/// A value that is a run of cells on the heap. The comments say what the cells hold.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Record {
    List = 1,
    /// Keys and values in turn.
    Map,
    /// x and y.
    Point,
    /// x, y, width, height and rounding.
    Shape,
    /// The total, the faces, the dice, the row, and the table on which only the roller saw it land.
    Roll,
    /// A bound on its length, its depth, and then its parts. It is put into words only if a rule reads it.
    Composed,
    /// The value, who sees it, and for a thing its zone and position.
    Secret,
    /// The high and the low half of a whole number that needs more than 32 bits.
    Large,
    /// A numerator and a denominator, inside `floor`, `ceil` or `round`.
    Ratio,
    /// An option of an `ask` with branches: its words as written, and its number.
    Branch,
    /// An option of a menu: the action, its holder, and the holder's kept locals.
    Action,
    /// An option among hooks: the holder, the hook, and the listeners in their new order.
    Order,
    /// The name of a zone, and the secret thing that it hangs on.
    VeiledZone,
}

/// Some kinds: one, and all those below it. Kinds are ranked so that these follow one another.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Kinds {
    first: u16,
    count: u16,
}

const THING: u64 = 0xFF;
const ROW_BITS: u32 = 26;
const RANK_BITS: u32 = 14;
const LENGTH_BITS: u32 = 20;
const REAL_SHIFT: u64 = 16 << 48;
pub const MOST_KINDS: usize = 1 << RANK_BITS;
pub const LONGEST_RECORD: usize = (1 << LENGTH_BITS) - 1;

impl Kinds {
    pub fn new(rank: usize, count: usize) -> Self {
        Self { first: (THING << RANK_BITS) as u16 | rank as u16, count: count as u16 }
    }

    /// False for anything that is not a thing.
    #[inline(always)]
    pub fn hold(self, value: Value) -> bool {
        value.is_thing() && self.hold_thing(value)
    }

    /// For a thing or `none`.
    #[inline(always)]
    pub fn hold_thing(&self, value: Value) -> bool {
        ((value.0 >> ROW_BITS) as u16).wrapping_sub(self.first) < self.count
    }

    pub fn include(self, other: Kinds) -> bool {
        other.first.wrapping_sub(self.first) < self.count
    }

    /// A thing of exactly the first of these kinds, whose cells start at `row`.
    pub fn thing(self, row: usize) -> Value {
        Value(THING << 40 | (self.first as u64) << ROW_BITS | row as u64)
    }
}

impl Value {
    pub const FALSE: Self = Self::atom(Atom::Mark, 0);
    pub const TRUE: Self = Self::atom(Atom::Mark, 1);
    pub const NONE: Self = Self::atom(Atom::Mark, 2);
    /// In the cells of a thing that has been destroyed, or that are not worked out yet.
    pub const ABSENT: Self = Self::atom(Atom::Mark, 3);
    /// What a rule gives when it must wait for a decision.
    pub const PAUSE: Self = Self::atom(Atom::Mark, 4);
    /// What a phase is handed when a `stop` passes.
    pub const STOPPED: Self = Self::atom(Atom::Mark, 5);
    pub const WAY_OUT: Self = Self::atom(Atom::Mark, 6);
    pub const DONE: Self = Self::atom(Atom::Mark, 7);
    pub const BACK: Self = Self::atom(Atom::Mark, 8);
    pub const EMPTY: Self = Self::record(Record::List, 0, 0);
    pub const ZERO: Self = Self::int(0);

    pub const fn atom(atom: Atom, index: usize) -> Self {
        Self((atom as u64) << 40 | index as u64)
    }

    #[inline(always)]
    pub const fn int(number: i32) -> Self {
        Self(number as u32 as u64)
    }

    /// For an index or a count that the engine keeps in a cell.
    #[inline(always)]
    pub fn number(number: usize) -> Self {
        Self::int(number as i32)
    }

    #[inline(always)]
    pub fn truth(holds: bool) -> Self {
        Self(Self::FALSE.0 | holds as u64)
    }

    /// It must be finite.
    #[inline(always)]
    pub fn real(number: f64) -> Self {
        Self(number.to_bits().wrapping_add(REAL_SHIFT))
    }

    #[inline(always)]
    pub const fn record(record: Record, start: usize, length: usize) -> Self {
        Self((record as u64) << 48 | (start as u64) << LENGTH_BITS | length as u64)
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self == Self::TRUE
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    pub fn is_truth(self) -> bool {
        self.0 | 1 == Self::TRUE.0
    }

    #[inline(always)]
    pub fn as_int(self) -> Option<i32> {
        (self.0 >> 32 == 0).then_some(self.0 as i32)
    }

    #[inline(always)]
    pub fn as_ints(self, other: Self) -> Option<(i32, i32)> {
        ((self.0 | other.0) >> 32 == 0).then_some((self.0 as i32, other.0 as i32))
    }

    #[inline(always)]
    pub fn as_real(self) -> Option<f64> {
        (self.0 >= REAL_SHIFT).then(|| f64::from_bits(self.0 - REAL_SHIFT))
    }

    /// Anything but a real number comes out as one that is not finite, so one test of a result does for its operands.
    #[inline(always)]
    pub fn as_real_unchecked(self) -> f64 {
        f64::from_bits(self.0.wrapping_sub(REAL_SHIFT))
    }

    /// A place for it, with a number, in a table whose size is a power of two.
    #[inline(always)]
    pub fn slot(self, number: usize, size: usize) -> usize {
        ((self.0 ^ (number as u64) << 26).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - size.ilog2())) as usize
    }

    /// The index of an atom, or a number that the engine kept.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn is(self, atom: Atom) -> bool {
        self.0 >> 40 == atom as u64
    }

    #[inline(always)]
    pub fn is_a(self, record: Record) -> bool {
        self.0 >> 48 == record as u64
    }

    #[inline(always)]
    pub fn is_record(self) -> bool {
        (self.0 >> 48).wrapping_sub(1) < 15
    }

    /// Whether it is all in its own bits, and not a real number.
    #[inline(always)]
    pub fn is_simple(self) -> bool {
        self.0 >> 48 == 0
    }

    pub fn is_text(self) -> bool {
        self.is(Atom::Text) || self.is(Atom::Words) || self.is_a(Record::Composed)
    }

    #[inline(always)]
    pub fn is_thing(self) -> bool {
        self.0 >> 40 == THING
    }

    /// Where a thing's cells start.
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize & ((1 << ROW_BITS) - 1)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        (self.0 as usize & ((1 << 48) - 1)) >> LENGTH_BITS
    }

    /// The number of a record's cells.
    #[inline(always)]
    pub fn size(self) -> usize {
        self.0 as usize & LONGEST_RECORD
    }

    /// A record of the same sort, over other cells.
    #[inline(always)]
    pub fn over(self, start: usize, length: usize) -> Self {
        Self(self.0 & !((1 << 48) - 1) | (start as u64) << LENGTH_BITS | length as u64)
    }

    /// A list that is not empty, without its first item.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Self(self.0 + (1 << LENGTH_BITS) - 1)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// Equal for values that are held in the same way.
    pub fn sort(self) -> u64 {
        self.0 >> 48
    }
}
