//! Equality, lists and maps. They are values: every change makes a new one.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::machine::{KEY_HINTS, Machine};
use crate::document::Op;
use crate::exit::{Exit, Flow, LIST, NESTED_ITEMS, NESTING, rarely, sure};
use crate::value::{Atom, Record, Value};

/// Up to this many keys are found by looking at each.
const FEW: usize = 24;
/// In cells.
const SHORT_MAP: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    Best,
    Worst,
    Leaders,
    Sorted,
}

impl Ranking {
    pub const ALL: [Self; 4] = [Self::Best, Self::Worst, Self::Leaders, Self::Sorted];

    pub fn read(name: &str) -> Option<Self> {
        Some(Self::ALL[["best", "worst", "leaders", "sorted"].iter().position(|&it| it == name)?])
    }
}

#[inline(always)]
pub fn listed(value: Value) -> Flow {
    if value.is_a(Record::List) { Ok(value) } else { rarely(Exit::Unsure) }
}

#[inline(always)]
pub fn mapped(value: Value) -> Flow {
    if value.is_a(Record::Map) { Ok(value) } else { rarely(Exit::Unsure) }
}

#[inline(always)]
pub fn place_in(list: Value, place: Value) -> Flow<usize> {
    let size = listed(list)?.size();
    place.as_int().map(|it| it as usize).filter(|&it| it < size).ok_or(Exit::Fault)
}

/// Whether nothing else equals it, in a list whose items are all of one type.
#[inline(always)]
fn goes_by_its_bits(value: Value) -> bool {
    value.is_simple() && !value.is(Atom::Text)
}

impl Machine<'_> {
    #[inline(always)]
    pub fn equal(&self, a: Value, b: Value) -> Flow<bool> {
        if a == b || (a.is_simple() && b.is_simple()) { Ok(a == b) } else { self.equal_within(a, b, 0) }
    }

    #[inline(never)]
    fn equal_within(&self, a: Value, b: Value, depth: u32) -> Flow<bool> {
        if a == b || (a.is_simple() && b.is_simple()) {
            return Ok(a == b);
        }
        if a.sort() == b.sort() && (a.is_a(Record::Point) || a.is_a(Record::Shape)) {
            return Ok(self.heap.items(a).iter().eq(self.heap.items(b)));
        }
        if let (Some(a), Some(b)) = (a.as_real(), b.as_real()) {
            return Ok(a == b);
        }
        sure(depth < NESTING)?;
        let is_number = |it: Value| it.as_int().is_some() || it.as_real().is_some() || it.is_a(Record::Large);
        if is_number(a) || is_number(b) {
            return Ok(is_number(a) && is_number(b) && self.compare_numbers(a, b)?.is_eq());
        }
        if a.is_text() && b.is_text() {
            return Ok(self.shown(a, None)? == self.shown(b, None)?);
        }
        if a.sort() != b.sort() || a.size() != b.size() {
            return Ok(false);
        }
        let (first, second) = (self.heap.items(a), self.heap.items(b));
        self.effort.add(first.len())?;
        if a.is_a(Record::Map) {
            self.effort.add(first.len().pow(2) / 16)?;
            for pair in first.chunks_exact(2) {
                match self.key_place_within(second, pair[0], depth + 1)? {
                    Some(place) if self.equal_within(pair[1], second[place + 1], depth + 1)? => {}
                    _ => return Ok(false),
                }
            }
            return Ok(true);
        }
        for (&x, &y) in first.iter().zip(second) {
            if x != y && !self.equal_within(x, y, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Charges for comparing or hashing a value, with all that it holds.
    #[inline(never)]
    pub(super) fn charge(&mut self, value: Value, depth: u32) -> Flow<()> {
        if value.is_text() {
            return self.toil(self.longest_text(value, 0)?.0 / 32);
        }
        if value.is_a(Record::List) || value.is_a(Record::Map) {
            self.toil(40 + 14 * value.size())?;
            sure(depth < NESTING)?;
            for place in 0..value.size() {
                let item = self.heap.at(value, place);
                if item.is_record() || item.is(Atom::Text) {
                    self.charge(item, depth + 1)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn position(&mut self, list: Value, item: Value) -> Flow<Option<usize>> {
        let items = self.heap.items(listed(list)?);
        self.fuel -= items.len() as i64 >> 3;
        // A whole number may be looked for among reals.
        if goes_by_its_bits(item) && (item.as_int().is_none() || items.first().is_none_or(|it| it.as_int().is_some())) {
            return Ok(items.iter().position(|&it| it == item));
        }
        self.position_of_an_equal(items, item)
    }

    #[inline(never)]
    fn position_of_an_equal(&self, items: &[Value], item: Value) -> Flow<Option<usize>> {
        let first = item.is_a(Record::Point).then(|| self.heap.at(item, 0));
        for (place, &other) in items.iter().enumerate() {
            let is_elsewhere = first.is_some_and(|x| other.is_a(Record::Point) && self.heap.at(other, 0) != x);
            if !is_elsewhere && self.equal(other, item)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    #[inline]
    fn key_place_within(&self, cells: &[Value], key: Value, depth: u32) -> Flow<Option<usize>> {
        let mut keys = cells.chunks_exact(2).map(|pair| pair[0]);
        if goes_by_its_bits(key) && (key.as_int().is_none() || cells.first().is_none_or(|it| it.as_int().is_some())) {
            return Ok(keys.position(|it| it == key).map(|place| 2 * place));
        }
        for (place, other) in keys.enumerate() {
            if self.equal_within(other, key, depth)? {
                return Ok(Some(2 * place));
            }
        }
        Ok(None)
    }

    /// The place of a key among a map's cells. Python hashes, and so has no charge for a search.
    #[inline]
    pub(super) fn key_place(&mut self, map: Value, key: Value) -> Flow<Option<usize>> {
        self.toil(mapped(map)?.size() >> if goes_by_its_bits(key) { 6 } else { 1 })?;
        let (cells, slot) = (self.heap.items(map), key.slot(map.size(), KEY_HINTS));
        let hint = self.key_hints[slot] as usize;
        if cells.get(hint) == Some(&key) {
            return Ok(Some(hint));
        }
        let place = self.key_place_within(cells, key, 0)?;
        self.key_hints[slot] = place.unwrap_or(hint) as u32;
        Ok(place)
    }

    #[inline(never)]
    pub(super) fn entry(&mut self, map: Value, key: Value) -> Flow {
        // Most maps are short, and have the very key.
        if map.size() <= SHORT_MAP
            && goes_by_its_bits(key)
            && let Some(pair) = self.heap.items(map).chunks_exact(2).find(|it| it[0] == key)
        {
            return Ok(pair[1]);
        }
        self.key_place(map, key)?.map(|place| self.heap.at(map, place + 1)).ok_or(Exit::Fault)
    }

    /// For a value that may be a composed text.
    #[cold]
    pub(super) fn is_this_text(&mut self, value: Value, text: Value) -> Flow<bool> {
        self.charge(value, 0)?;
        self.equal(value, text)
    }

    /// Checks a list or a map that was just built, and charges for the work.
    #[inline]
    pub(super) fn sized(&mut self, value: Value) -> Flow {
        let length = value.size() >> value.is_a(Record::Map) as u32;
        self.fuel -= length as i64 >> 3;
        sure(length <= LIST && self.fuel >= 0)?;
        Ok(value)
    }

    #[inline(never)]
    pub fn gathered_list(&mut self, mark: usize) -> Flow {
        let list = self.heap.make_here(Record::List, &self.scratch[mark..])?;
        self.scratch.truncate(mark);
        self.sized(list)
    }

    /// Keeps the first of each key among the gathered cells, which are `width` to an entry, with its last value.
    fn merge_gathered(&mut self, mark: usize, width: usize) -> Flow<()> {
        let (mut kept, mut places) = (mark, FxHashMap::default());
        let keys = || self.scratch[mark..].iter().step_by(width);
        let by_bits = keys().all(|it| it.is_simple());
        let is_hashed = by_bits && keys().len() > FEW;
        places.reserve(if is_hashed { keys().len() } else { 0 });
        self.toil(if by_bits { 0 } else { keys().len().pow(2) / 4 })?;
        for place in (mark..self.scratch.len()).step_by(width) {
            let (key, mut earlier) = (self.scratch[place], kept);
            if is_hashed {
                earlier = *places.entry(key).or_insert(kept);
            } else {
                for other in (mark..kept).step_by(width) {
                    if self.equal(self.scratch[other], key)? {
                        earlier = other;
                        break;
                    }
                }
            }
            if earlier == kept {
                (self.scratch[kept], kept) = (key, kept + width);
            }
            if width == 2 {
                self.scratch[earlier + 1] = self.scratch[place + 1];
            }
        }
        self.scratch.truncate(kept);
        Ok(())
    }

    #[inline(never)]
    pub fn gathered_map(&mut self, mark: usize) -> Flow {
        self.merge_gathered(mark, 2)?;
        let map = self.heap.make(Record::Map, &self.scratch[mark..])?;
        self.scratch.truncate(mark);
        self.sized(map)
    }

    /// Starts to gather with a record's cells, and gives the mark.
    pub fn gather_from(&mut self, record: Value) -> usize {
        self.scratch.extend_from_slice(self.heap.items(record));
        self.scratch.len() - record.size()
    }

    pub fn filtered(&mut self, list: Value, mut keeps: impl FnMut(&mut Self, Value) -> Flow<bool>) -> Flow {
        let mark = self.scratch.len();
        for place in 0..list.size() {
            let item = self.heap.at(list, place);
            if keeps(self, item)? {
                self.scratch.push(item);
            }
        }
        let kept =
            if self.scratch.len() - mark == list.size() { list } else { self.heap.list(&self.scratch[mark..])? };
        self.scratch.truncate(mark);
        Ok(kept)
    }

    /// A record of the same sort, with a function's result for each cell.
    pub fn changed(&mut self, record: Value, mut change: impl FnMut(&mut Self, Value) -> Flow) -> Flow {
        let mark = self.scratch.len();
        for place in 0..record.size() {
            let item = change(self, self.heap.at(record, place))?;
            self.scratch.push(item);
        }
        let is_the_same = self.scratch[mark..] == *self.heap.items(record);
        let made = if is_the_same { record } else { self.heap.list(&self.scratch[mark..])? };
        self.scratch.truncate(mark);
        Ok(record.over(made.start(), made.size()))
    }

    pub(super) fn unique(&mut self, list: Value) -> Flow {
        let mark = self.gather_from(listed(list)?);
        self.spend(list.size() >> 3)?;
        self.merge_gathered(mark, 1)?;
        self.gathered_list(mark)
    }

    #[inline(never)]
    pub(super) fn joined(&mut self, a: Value, b: Value) -> Flow {
        if listed(a)?.size() == 0 || listed(b)?.size() == 0 {
            return self.sized(if a.size() == 0 { listed(b)? } else { a });
        }
        let start = self.heap.reopen(a);
        self.heap.push_items(b);
        self.sized(self.heap.since(Record::List, start)?)
    }

    /// Removes one occurrence of each.
    pub(super) fn subtracted(&mut self, mut list: Value, removed: Value) -> Flow {
        self.spend((listed(list)?.size() * listed(removed)?.size()) >> 4)?;
        for place in 0..removed.size() {
            if let Some(found) = self.position(list, self.heap.at(removed, place))? {
                list = self.heap.without(list, found)?;
            }
        }
        Ok(list)
    }

    pub(super) fn with_cell(&mut self, record: Value, place: usize, value: Value) -> Flow {
        let start = self.heap.mark();
        self.heap.push_items(record);
        self.heap.cells[start + place] = value;
        self.heap.since(Record::List, start)?;
        self.sized(record.over(start, record.size()))
    }

    pub(super) fn with_entry(&mut self, map: Value, key: Value, value: Value) -> Flow {
        self.charge(key, 0)?;
        if let Some(place) = self.key_place(map, key)? {
            return self.with_cell(map, place + 1, value);
        }
        let cells = self.heap.appended(map, &[key, value])?;
        self.sized(map.over(cells.start(), cells.size()))
    }

    /// A map's keys, from cell 0, or its values, from cell 1.
    pub(super) fn side(&mut self, map: Value, first: usize) -> Flow {
        let mark = self.scratch.len();
        self.scratch.extend(self.heap.items(mapped(map)?).iter().skip(first).step_by(2));
        self.gathered_list(mark)
    }

    pub(super) fn without_keys(&mut self, map: Value, keys: Value) -> Flow {
        let mark = self.scratch.len();
        for place in (0..self.sized(mapped(map)?)?.size()).step_by(2) {
            if self.position(keys, self.heap.at(map, place))?.is_none() {
                self.scratch.extend([self.heap.at(map, place), self.heap.at(map, place + 1)]);
            }
            self.spend(0)?;
        }
        self.gathered_map(mark)
    }

    /// For each item of a map's lists, the keys under which it stands.
    pub(super) fn inverted(&mut self, map: Value) -> Flow {
        let (mut entries, mut places) = (Vec::<(Value, Vec<Value>)>::new(), FxHashMap::default());
        for place in (0..mapped(map)?.size()).step_by(2) {
            let (key, items) = (self.heap.at(map, place), listed(self.heap.at(map, place + 1))?);
            self.toil(40 * (1 + items.size()))?;
            for &item in self.heap.items(items) {
                let place = *places.entry(self.identity(item)?).or_insert(entries.len());
                if place == entries.len() {
                    entries.push((item, Vec::new()));
                }
                if entries[place].1.last() != Some(&key) {
                    entries[place].1.push(key);
                }
            }
        }
        let cells = entries.iter().map(|(item, keys)| Ok([*item, self.heap.list(keys)?])).collect::<Flow<Vec<_>>>()?;
        let map = self.heap.make(Record::Map, cells.as_flattened())?;
        self.sized(map)
    }

    /// The library inverts only maps to things, names and short lists of numbers.
    fn identity(&self, item: Value) -> Flow<Vec<Value>> {
        let cells = if item.is_a(Record::List) { self.heap.items(item) } else { std::slice::from_ref(&item) };
        sure(cells.len() < 8 && cells.iter().all(|it| it.is_simple()))?;
        Ok([&[Value::truth(item.is_record())], cells].concat())
    }

    pub(super) fn span(&mut self, first: Value, last: Value) -> Flow {
        let (first, last) = (self.whole(first)? as i128, self.whole(last)? as i128);
        sure(last - first < LIST as i128)?;
        let mark = self.scratch.len();
        for number in first..=last {
            self.scratch.push(super::numbers::whole(&mut self.heap, number)?);
        }
        self.gathered_list(mark)
    }

    /// Lists share their parts, so one that holds lists can be far larger than the work that made it.
    pub(super) fn weight(&self, value: Value, total: &mut usize, depth: u32) -> Flow<()> {
        *total += value.size();
        sure(*total <= NESTED_ITEMS && depth < NESTING)?;
        let mut inner = self.heap.items(value).iter().filter(|it| it.is_a(Record::List) || it.is_a(Record::Map));
        inner.try_for_each(|&it| self.weight(it, total, depth + 1))
    }

    pub(super) fn extreme(&mut self, op: Op, list: Value) -> Flow {
        self.sized(listed(list)?)?;
        let (&first, rest) = self.heap.items(list).split_first().ok_or(Exit::Fault)?;
        rest.iter().try_fold(first, |best, &it| {
            Ok(if if op == Op::Min { self.less(it, best)? } else { self.less(best, it)? } { it } else { best })
        })
    }

    /// Ranks are numbers, truths or texts, and the first that differ decide.
    pub fn compare_ranks(&self, a: &[Value], b: &[Value]) -> Flow<Ordering> {
        self.effort.add(a.len())?;
        for (&x, &y) in a.iter().zip(b) {
            let order = if x.is_truth() {
                x.holds().cmp(&y.holds())
            } else if x.is_text() {
                self.shown(x, None)?.cmp(&self.shown(y, None)?)
            } else {
                self.compare_numbers(x, y)?
            };
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(a.len().cmp(&b.len()))
    }

    /// `best`, `worst`, `leaders` or `sorted`, over items that are each followed by their ranks.
    pub(super) fn ranked(&mut self, ranking: Ranking, pairs: Value) -> Flow {
        self.sized(listed(pairs)?)?;
        let all = self.heap.items(pairs);
        sure(all.iter().all(|it| it.is_a(Record::List) && it.size() > 0))?;
        let order = |a: Value, b: Value| self.compare_ranks(&self.heap.items(a)[1..], &self.heap.items(b)[1..]);
        let wanted = if ranking == Ranking::Worst { Ordering::Less } else { Ordering::Greater };
        let best = || {
            all.iter().try_fold(all[0], |best, &it| Ok::<_, Exit>(if order(it, best)? == wanted { it } else { best }))
        };
        let mut chosen = Vec::new();
        match ranking {
            Ranking::Best | Ranking::Worst => {
                return if all.is_empty() { Err(Exit::Fault) } else { Ok(self.heap.at(best()?, 0)) };
            }
            Ranking::Leaders if all.is_empty() => {}
            Ranking::Leaders => {
                let best = best()?;
                for &pair in all {
                    chosen.extend(order(pair, best)?.is_eq().then_some(pair));
                }
            }
            Ranking::Sorted => {
                let mut failure = Ok(());
                chosen.extend_from_slice(all);
                chosen
                    .sort_by(|&a, &b| order(a, b).inspect_err(|&exit| failure = Err(exit)).unwrap_or(Ordering::Equal));
                failure?;
            }
        }
        chosen.iter_mut().for_each(|pair| *pair = self.heap.at(*pair, 0));
        self.heap.list(&chosen)
    }

    /// The subsets of some sizes, or with none given the orders, as Python's `itertools` lists them.
    pub(super) fn arrangements(&mut self, list: Value, sizes: Option<(i64, i64)>) -> Flow {
        let (items, mark) = (self.heap.items(listed(list)?).to_vec(), self.scratch.len());
        let count = items.len() as i64;
        let (least, most) = sizes.map_or((count, count), |(least, most)| (least.max(0), most.min(count)));
        sure(sizes.is_some() || count < 9)?;
        for size in least..=most {
            let mut places: Vec<usize> = (0..size as usize).collect();
            loop {
                let start = self.heap.mark();
                self.heap.cells.extend(places.iter().map(|&it| items[it]));
                self.scratch.push(self.heap.since(Record::List, start)?);
                self.spend(1)?;
                self.toil(10 + most as usize)?;
                if !if sizes.is_some() { next_subset(&mut places, items.len()) } else { next_order(&mut places) } {
                    break;
                }
            }
        }
        self.gathered_list(mark)
    }
}

fn next_subset(places: &mut [usize], count: usize) -> bool {
    let size = places.len();
    let Some(moved) = (0..size).rfind(|&it| places[it] < count - size + it) else { return false };
    let first = places[moved] + 1;
    places[moved..].iter_mut().enumerate().for_each(|(step, place)| *place = first + step);
    true
}

fn next_order(places: &mut [usize]) -> bool {
    let Some(pivot) = places.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    places[pivot + 1..].reverse();
    let next = places[pivot + 1..].partition_point(|&it| it < places[pivot]);
    places.swap(pivot, pivot + 1 + next);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(mut places: Vec<usize>, next: impl Fn(&mut [usize]) -> bool) -> Vec<Vec<usize>> {
        let mut found = vec![places.clone()];
        while next(&mut places) {
            found.push(places.clone());
        }
        found
    }

    #[test]
    fn subsets_and_orders_come_as_in_a_dictionary() {
        assert_eq!(all(vec![0, 1], |it| next_subset(it, 4)), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert_eq!(all(vec![0, 1, 2], next_order), [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]);
    }
}
