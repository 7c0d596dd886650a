//! Where lists, maps and other records lie. None ever changes, so all the games of one machine share them.
//!
//! The cells below `young` last for good. Those above are collected between decisions, or dropped after a playout.

use rustc_hash::FxHashMap;

use crate::exit::{CELLS, Exit, Flow, NESTING, rarely, sure};
use crate::value::{LONGEST_RECORD, Record, Value};

const LASTING_ROOM: usize = 1 << 19;
const LEAST_TO_COLLECT: usize = 1 << 17;

#[derive(Default)]
pub struct Heap {
    pub cells: Vec<Value>,
    lasting: usize,
    young: usize,
    collect_at: usize,
}

impl Heap {
    /// A heap that starts with a program's literals.
    pub fn above(literals: &Heap) -> Self {
        let lasting = literals.cells.len();
        Self { cells: literals.cells.clone(), lasting, young: lasting, collect_at: usize::MAX }
    }

    /// Keeps all that has been made so far, and leaves room for more that must last.
    pub fn last_for_good(&mut self) {
        (self.lasting, self.young) = (self.mark(), self.mark() + LASTING_ROOM);
        self.cells.resize(self.young, Value::ZERO);
        self.collect_at = self.young + LEAST_TO_COLLECT;
    }

    #[inline(always)]
    pub fn items(&self, record: Value) -> &[Value] {
        &self.cells[record.start()..record.start() + record.size()]
    }

    #[inline(always)]
    pub fn at(&self, record: Value, place: usize) -> Value {
        self.cells[record.start() + place]
    }

    /// `at`, with a shorter way out than a panic.
    #[inline(always)]
    pub fn get(&self, record: Value, place: usize) -> Flow {
        self.cells.get(record.start() + place).map_or_else(|| rarely(Exit::Unsure), |&it| Ok(it))
    }

    #[inline]
    pub fn parts<const N: usize>(&self, record: Value) -> [Value; N] {
        std::array::from_fn(|place| self.at(record, place))
    }

    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.cells.len()
    }

    /// Drops all that was made since the mark. Nothing that is kept may point there.
    pub fn back_to(&mut self, mark: usize) {
        self.cells.truncate(mark);
    }

    /// The cells that were pushed since the mark, as one record.
    #[inline(always)]
    pub fn since(&self, record: Record, mark: usize) -> Flow {
        let length = self.cells.len() - mark;
        sure(length <= LONGEST_RECORD && mark < CELLS)?;
        Ok(Value::record(record, mark, length))
    }

    #[inline]
    pub fn make(&mut self, record: Record, items: &[Value]) -> Flow {
        self.make_here(record, items)
    }

    /// For a caller that knows the length, or that does little else.
    #[inline(always)]
    pub fn make_here(&mut self, record: Record, items: &[Value]) -> Flow {
        let mark = self.mark();
        // A copy of a fixed size needs no call.
        match *items {
            [] => {}
            [a] => self.cells.push(a),
            [a, b] => self.cells.extend([a, b]),
            [a, b, c] => self.cells.extend([a, b, c]),
            [a, b, c, d] => self.cells.extend([a, b, c, d]),
            [a, b, c, d, e] => self.cells.extend([a, b, c, d, e]),
            _ => self.cells.extend_from_slice(items),
        }
        self.since(record, mark)
    }

    #[inline]
    pub fn list(&mut self, items: &[Value]) -> Flow {
        self.make(Record::List, items)
    }

    /// A copy of a list, with values in the places where it has `ABSENT`.
    pub fn filled(&mut self, list: Value, values: &[Value]) -> Flow {
        let mark = self.mark();
        self.push_items(list);
        self.cells[mark..].iter_mut().filter(|it| **it == Value::ABSENT).zip(values).for_each(|(hole, &it)| *hole = it);
        self.since(Record::List, mark)
    }

    #[inline]
    pub fn push_items(&mut self, record: Value) {
        self.cells.extend_from_within(record.start()..record.start() + record.size());
    }

    /// Gets a record to the end of the heap, so that more can be pushed after it. Gives its start there.
    #[inline]
    pub fn reopen(&mut self, record: Value) -> usize {
        let mark = self.mark();
        if record.start() + record.size() == mark && record.start() >= self.young {
            return record.start();
        }
        self.push_items(record);
        mark
    }

    #[inline]
    pub fn appended(&mut self, list: Value, items: &[Value]) -> Flow {
        let start = self.reopen(list);
        items.iter().for_each(|&it| self.cells.push(it));
        self.since(Record::List, start)
    }

    /// A list without the item at a place. Taking one from an end copies nothing.
    #[inline]
    pub fn without(&mut self, list: Value, place: usize) -> Flow {
        let (start, size) = (list.start(), list.size());
        if place + 1 == size {
            return Ok(list.over(start, place));
        }
        if place == 0 {
            return Ok(list.rest());
        }
        let mark = self.mark();
        self.cells.extend_from_within(start..start + place);
        self.cells.extend_from_within(start + place + 1..start + size);
        self.since(Record::List, mark)
    }

    /// A copy that lasts for good, if there is room for it.
    pub fn lasting_copy(&mut self, value: Value, depth: u32) -> Option<Value> {
        let is_being_set_up = self.collect_at == usize::MAX;
        if !value.is_record() || value.start() + value.size() <= self.lasting || is_being_set_up {
            return Some(value);
        }
        let (start, size) = (self.lasting, value.size());
        if depth > NESTING || start + size >= self.young {
            return None;
        }
        self.lasting += size;
        for place in 0..size {
            self.cells[start + place] = self.lasting_copy(self.at(value, place), depth + 1)?;
        }
        Some(value.over(start, size))
    }

    pub fn needs_collecting(&self) -> bool {
        self.cells.len() > self.collect_at
    }

    /// Keeps only what `roots` reaches. It is given a function to put each root through, and tells how many there were.
    pub fn collect(&mut self, roots: impl FnOnce(&mut dyn FnMut(&mut Value)) -> usize) -> Flow<()> {
        let mut copier = Copier { old: self, kept: Vec::new(), moved: FxHashMap::default(), is_too_deep: false };
        let looked_at = roots(&mut |root| *root = copier.copied(*root, 0));
        let Copier { kept, is_too_deep, .. } = copier;
        self.cells.truncate(self.young);
        self.cells.extend_from_slice(&kept);
        self.collect_at = self.young + LEAST_TO_COLLECT + 4 * kept.len() + 2 * looked_at;
        if is_too_deep { Err(Exit::Unsure) } else { Ok(()) }
    }

    /// Forgets every game.
    pub fn clear(&mut self) {
        self.cells.truncate(self.young);
    }
}

struct Copier<'h> {
    old: &'h Heap,
    kept: Vec<Value>,
    moved: FxHashMap<Value, Value>,
    is_too_deep: bool,
}

impl Copier<'_> {
    fn copied(&mut self, value: Value, depth: u32) -> Value {
        if !value.is_record() || value.start() < self.old.young {
            return value;
        }
        if value.size() == 0 {
            return value.over(0, 0);
        }
        if let Some(&known) = self.moved.get(&value) {
            return known;
        }
        if depth > NESTING || self.kept.len() > CELLS {
            self.is_too_deep = true;
            return Value::NONE;
        }
        let first = self.kept.len();
        self.kept.extend_from_slice(self.old.items(value));
        for place in first..first + value.size() {
            if self.kept[place].is_record() {
                self.kept[place] = self.copied(self.kept[place], depth + 1);
            }
        }
        let copy = value.over(self.old.young + first, value.size());
        self.moved.insert(value, copy);
        copy
    }
}
