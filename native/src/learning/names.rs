//! The names of features, as numbers. Python joins texts; here a text is joined once, and found again by its parts.
//!
//! All machines of a process share the numbers, so that their threads can add up what they learn. Which number a text
//! gets depends on who met it first, so nothing may go by their order.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use rustc_hash::FxHashMap;
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Name(u32);

#[derive(Default)]
struct Register {
    texts: Vec<Arc<str>>,
    names: std::collections::HashMap<Arc<str>, Name>,
}

impl Register {
    fn name(&mut self, text: &str) -> Name {
        if let Some(&known) = self.names.get(text) {
            return known;
        }
        let (name, text) = (Name(self.texts.len() as u32), Arc::<str>::from(text));
        self.texts.push(text.clone());
        self.names.insert(text, name);
        name
    }
}

macro_rules! words {
    ($($constant:ident $text:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Word { $($constant),* }
        /// The fixed parts of names.
        pub mod word {
            $(pub const $constant: super::Name = super::Name(super::Word::$constant as u32);)*
        }
        const WORDS: &[&str] = &[$($text),*];
    };
}

#[rustfmt::skip]
words! {
    NOTHING "", SPACE " ", DOT ".", EQUALS "=", OPENING "[", CLOSING "]", HASH "#", AT_SIGN "@", UNKNOWN "?",
    ME "me", RIVAL "rival", MY "my ", RIVALS "rival ", OTHERS "other ", OF "of ", _OF " of ", HAS " has ", FOR " for ",
    IS "is ", A "a ", AGAIN " again", TOOK "took ", AT " at ", X "x", Y "y", NEAR "near ", FAR "far from ",
    TOWARDS "towards ", ABOUT "about", ABOUT_ "about ", THEN_ABOUT "then about", NUMBER "number ", SEAT "seat ",
    ALWAYS "always", PROGRESS "the progress", STANDING "the standing", VALUE "the value",
    AGAINST_EARLIER "against an earlier self", NONE "none", DONE "done", BRANCH "branch ", OPTION "option ",
    POINT "point", EARLY "early", YES "yes", NO "no", AMOUNT "amount", ITEMS "items", UNSEEN "unseen",
    IN_LINE " in line with ", IN "in ", WITH " with ",
}

fn register() -> MutexGuard<'static, Register> {
    static REGISTER: LazyLock<Mutex<Register>> = LazyLock::new(|| {
        let mut register = Register::default();
        WORDS.iter().for_each(|text| _ = register.name(text));
        Mutex::new(register)
    });
    REGISTER.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Name {
    pub fn of(text: &str) -> Self {
        register().name(text)
    }

    pub fn text(self) -> Arc<str> {
        register().texts[self.0 as usize].clone()
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::of(&text)
    }
}

/// One machine's memory of the names that it has put together.
#[derive(Default)]
pub struct Joiner {
    joined: FxHashMap<(u64, u32), Name>,
    numerals: FxHashMap<i64, Name>,
}

impl Joiner {
    #[inline]
    pub fn three(&mut self, a: Name, b: Name, c: Name) -> Name {
        let key = ((a.0 as u64) << 32 | b.0 as u64, c.0);
        self.joined.get(&key).copied().unwrap_or_else(|| self.meet(key, [a, b, c]))
    }

    #[cold]
    fn meet(&mut self, key: (u64, u32), parts: [Name; 3]) -> Name {
        *self.joined.entry(key).or_insert(Name::of(&parts.map(Name::text).concat()))
    }

    #[inline]
    pub fn two(&mut self, a: Name, b: Name) -> Name {
        self.three(a, b, word::NOTHING)
    }

    /// A word, and then a number in decimal.
    pub fn numbered(&mut self, start: Name, number: i64) -> Name {
        let numeral = *self.numerals.entry(number).or_insert_with(|| Name::of(&number.to_string()));
        self.two(start, numeral)
    }
}

pub type Entry = (Name, f64);

/// Values by name, in the order of their coming, as in a Python `dict`. It is cleared at no cost.
pub struct Gathered<T> {
    pub entries: Vec<(Name, T)>,
    /// The entries before this one belong to earlier dictionaries.
    start: usize,
    /// By name, where its entry may be.
    places: Vec<u32>,
}

impl<T> Default for Gathered<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), start: 0, places: Vec::new() }
    }
}

impl<T> Gathered<T> {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.start = 0;
    }

    /// Starts another dictionary after the last, and gives where it starts.
    pub fn start_another(&mut self) -> usize {
        self.start = self.entries.len();
        self.start
    }

    #[inline]
    pub fn entry(&mut self, name: Name, first: impl FnOnce() -> T) -> &mut T {
        let index = name.0 as usize;
        if index >= self.places.len() {
            self.places.resize(2 * index + 1, 0);
        }
        let mut place = self.places[index] as usize;
        if place < self.start || self.entries.get(place).is_none_or(|it| it.0 != name) {
            place = self.entries.len();
            self.places[index] = place as u32;
            self.entries.push((name, first()));
        }
        &mut self.entries[place].1
    }
}

impl Gathered<f64> {
    #[inline]
    pub fn add(&mut self, name: Name, amount: f64) {
        *self.entry(name, || 0.0) += amount;
    }

    #[inline]
    pub fn set(&mut self, name: Name, amount: f64) {
        *self.entry(name, || 0.0) = amount;
    }
}
