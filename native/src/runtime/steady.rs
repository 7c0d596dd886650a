//! Keeps the results of steady values until a field that they read changes.
//!
//! A game has an edition of each steady value. Editions are never issued twice, so games that have the same one, such
//! as a game and its clone, agree on every field that the value reads.

use super::machine::Machine;
use crate::code::STEADY_ARGUMENTS;
use crate::exit::Flow;
use crate::value::{Record, Value};

const LONGEST_KEPT_LIST: usize = 256;

/// A steady value's arguments.
type Key = [Value; STEADY_ARGUMENTS];

#[derive(Clone, Copy)]
pub struct Kept {
    edition: u64,
    key: Key,
    /// `ABSENT` for a list, whose items are kept apart: the heap's cells may be dropped.
    value: Value,
    /// What working it out was charged. Python keeps nothing, so each use pays the same.
    steps: u32,
    work: u32,
}

impl Kept {
    pub const SLOTS: usize = 8192;
    pub const UNUSED: Self =
        Self { edition: u64::MAX, key: [Value::NONE; STEADY_ARGUMENTS], value: Value::NONE, steps: 0, work: 0 };
}

#[inline(always)]
fn slot(number: u16, [a, b, c]: Key) -> usize {
    a.slot((((b.index() << 1) + c.index()) << 10) + number as usize, Kept::SLOTS)
}

impl Machine<'_> {
    /// A result that is kept, and charged for. It is `ABSENT` for a list.
    #[inline(always)]
    pub(super) fn kept_result(&mut self, number: u16, key: Key) -> Option<Value> {
        let (kept, edition) = (&self.kept[slot(number, key)], *self.game.editions.get(number as usize)?);
        if kept.edition != edition || kept.key[0] != key[0] || kept.key[1] != key[1] || kept.key[2] != key[2] {
            return None;
        }
        self.fuel -= kept.steps as i64;
        self.work -= kept.work as i64;
        Some(kept.value)
    }

    #[inline(never)]
    pub(super) fn kept_list(&mut self, number: u16, key: Key) -> Flow {
        self.heap.list(&self.kept_items[slot(number, key)])
    }

    #[inline(never)]
    pub(super) fn work_out(&mut self, stack: &mut [Value], function: usize, number: u16, key: Key) -> Flow {
        let (fuel, work) = (self.fuel, self.work + self.paid_once);
        let result = self.call(stack, function, &key[..self.program.functions[function].parameters])?;
        let (steps, work) = ((fuel - self.fuel) as u32, (work - self.work - self.paid_once) as u32);
        let is_a_list = result.is_a(Record::List) && result.size() <= LONGEST_KEPT_LIST;
        let items = if is_a_list { self.heap.items(result) } else { std::slice::from_ref(&result) };
        if key.iter().all(|&it| self.lasts(it)) && items.iter().all(|it| it.is_simple()) {
            let (slot, value) = (slot(number, key), if is_a_list { Value::ABSENT } else { result });
            if is_a_list {
                items.clone_into(&mut self.kept_items[slot]);
            }
            self.kept[slot] = Kept { edition: self.game.editions[number as usize], key, value, steps, work };
        }
        Ok(result)
    }

    /// Assigns a field whose thing is known to have it.
    #[inline(always)]
    pub(super) fn set_field(&mut self, thing: Value, field: usize, value: Value) {
        let field = &self.program.fields[field];
        if self.set_cell(thing, field.offset, value) != value {
            self.outdate(&field.readers);
        }
    }

    pub(super) fn outdate(&mut self, readers: &[u16]) {
        for &number in readers {
            self.last_edition += 1;
            self.game.editions[number as usize] = self.last_edition;
        }
    }

    pub fn outdate_all(&mut self) {
        for edition in &mut self.game.editions {
            self.last_edition += 1;
            *edition = self.last_edition;
        }
    }
}
