//! Making, finding and destroying things, and their designs.

use super::machine::Machine;
use super::state::Zone;
use crate::document::SeenBy;
use crate::exit::{CELLS, Exit, Flow, THINGS, rarely, sure};
use crate::program::cell;
use crate::value::{Atom, Record, Value};

impl Machine<'_> {
    #[inline(always)]
    pub fn exists(&self, thing: Value) -> bool {
        thing.is_thing() && self.cell(thing, cell::ZONE) != Value::ABSENT
    }

    /// Gives the thing's zone, or `none`.
    #[inline(always)]
    pub fn alive(&self, thing: Value) -> Flow {
        if self.exists(thing) { Ok(self.cell(thing, cell::ZONE)) } else { rarely(Exit::Fault) }
    }

    #[inline(always)]
    pub fn contents(&self, zone: Value) -> Flow {
        let contents = if zone.is(Atom::Zone) { self.game.zones[zone.index()].contents } else { Value::ABSENT };
        if contents == Value::ABSENT { rarely(Exit::Fault) } else { Ok(contents) }
    }

    #[inline(always)]
    pub fn set_cell(&mut self, thing: Value, offset: usize, value: Value) -> Value {
        std::mem::replace(&mut self.game.cells[thing.row() + offset], value)
    }

    /// `owner`, with no call for a thing that lies in a player's zone.
    #[inline(always)]
    pub(super) fn quick_owner(&mut self, thing: Value) -> Flow {
        if let Some(&[zone, Value::NONE]) = self.game.cells.get(thing.row() + cell::ZONE..=thing.row() + cell::OWNER)
            && zone.is(Atom::Zone)
            && let Some(&Zone { holder, .. }) = self.game.zones.get(zone.index())
            && self.program.player_kinds.hold_thing(holder)
            && thing.is_thing()
            && !self.program.player_kinds.hold_thing(thing)
        {
            return Ok(holder);
        }
        self.owner(thing)
    }

    #[inline(never)]
    pub fn owner(&mut self, mut thing: Value) -> Flow {
        while !self.is_player(thing) {
            let (zone, assigned) = (self.alive(thing)?, self.cell(thing, cell::OWNER));
            if !assigned.is_none() || zone.is_none() {
                return Ok(assigned);
            }
            thing = self.game.zones[zone.index()].holder;
            if thing.is_none() || self.is_player(thing) {
                break;
            }
            self.toil(10)?;
        }
        Ok(thing)
    }

    pub fn zone_owner(&mut self, zone: usize) -> Flow {
        let holder = self.game.zones[zone].holder;
        if holder.is_none() { Ok(holder) } else { self.owner(holder) }
    }

    pub(super) fn set_owner(&mut self, thing: Value, player: Value) -> Flow<()> {
        self.alive(thing)?;
        sure(!self.is_player(thing) && (player.is_none() || self.is_player(player)))?;
        let earlier = self.set_cell(thing, cell::OWNER, player);
        self.game.counts.owned = self.game.counts.owned + !player.is_none() as usize - !earlier.is_none() as usize;
        self.toil(self.game.counts.owned + 1)
    }

    /// Assigns a field, and notes it if it will have to go back to its first value.
    pub(super) fn assign(&mut self, field: usize, thing: Value, value: Value) -> Flow<()> {
        let entry = &self.program.fields[field];
        self.alive(thing)?;
        sure(entry.kinds.hold(thing))?;
        self.set_field(thing, field, value);
        if let Some(group) = entry.resets.filter(|&it| !self.game.touched[it].contains(&(thing, field))) {
            self.game.touched[group].push((thing, field));
            self.game.counts.touched += 1;
            self.work -= self.game.counts.touched as i64;
        }
        self.spend(if entry.resets.is_some() { self.game.counts.touched >> 4 } else { 0 })
    }

    pub(super) fn new_zone(&mut self, model: usize, holder: Value) -> Value {
        let viewers = match (self.program.zones[model].seen_by, self.seat_of(holder)) {
            (_, Err(_)) if holder.is_thing() => None,
            (SeenBy::All, _) => Some(-1),
            (SeenBy::Owner, Ok(seat)) => Some(1 << seat),
            _ => Some(0),
        };
        self.game.zones.push(Zone { contents: Value::EMPTY, holder, model, viewers });
        Value::atom(Atom::Zone, self.game.zones.len() - 1)
    }

    /// Brings a thing into being, with its zones and with those of its fields that need no working out.
    pub(super) fn place(&mut self, thing: Value, origin: usize, identity: [Value; 3]) {
        let (program, origin) = (self.program, &self.program.origins[origin]);
        self.game.cells.extend_from_slice(&origin.cells);
        self.game.cells[thing.row() + cell::NUMBER..][..3].copy_from_slice(&identity);
        self.game.counts.alive += 1;
        for &model in &program.kinds[origin.kind].zones {
            let zone = self.new_zone(model, thing);
            program.zones[model].holders.inspect(|it| _ = self.set_cell(thing, it.1, zone));
        }
    }

    pub(super) fn note_arrival(&mut self, thing: Value) -> Flow<()> {
        self.game.counts.arrivals += 1;
        self.set_cell(thing, cell::ARRIVAL, Value::int(self.game.counts.arrivals));
        self.toil(self.game.counts.alive)
    }

    pub(super) fn create(&mut self, stack: &mut [Value], index: usize, label: Value, settings: Value) -> Flow {
        let (program, origin) = (self.program, &self.program.origins[index]);
        let kind = &program.kinds[origin.kind];
        sure(self.game.counts.alive < THINGS && self.game.cells.len() < CELLS && self.game.zones.len() < CELLS / 8)?;
        let thing = kind.kinds.thing(self.game.cells.len());
        self.game.made.push(thing);
        self.game.made_by_kind[origin.kind] += 1;
        let (number, serial) = (self.game.made_by_kind[origin.kind] as usize, 100_000 + self.game.made.len());
        let label = if label.is_none() || self.is_blank(label)? { origin.label } else { self.numbering_shown(label)? };
        self.place(thing, index, [Value::number(number), Value::number(serial), label]);
        if program.ways.arrival_order {
            self.note_arrival(thing)?;
        }
        self.spend(kind.fields.len())?;
        self.toil(400)?;
        for &above in kind.lineage.iter().filter(|&&it| program.kinds[it].is_listed) {
            self.game.every[above] = self.heap.appended(self.game.every[above], &[thing])?;
            self.outdate(&program.kinds[above].readers);
            self.spend(1 + (self.game.every[above].size() >> 4))?;
        }
        for place in (0..settings.size()).step_by(2) {
            self.assign(self.heap.at(settings, place).index(), thing, self.heap.at(settings, place + 1))?;
        }
        for &(field, function) in &origin.formulas {
            if self.cell(thing, program.fields[field].offset) == Value::ABSENT {
                let value = self.call(stack, function, &[thing])?;
                self.set_field(thing, field, value);
            }
        }
        Ok(thing)
    }

    fn is_blank(&self, label: Value) -> Flow<bool> {
        let has_words = |&it: &Value| it.is(Atom::Words) && !self.program.texts[it.index()].is_empty();
        if label.is_a(Record::Composed) && self.heap.items(label).iter().any(has_words) {
            return Ok(false);
        }
        Ok(if label.is(Atom::Text) {
            self.program.texts[label.index()].is_empty()
        } else {
            self.shown(label, None)?.is_empty()
        })
    }

    pub(super) fn destroy(&mut self, things: Value) -> Flow<()> {
        for place in 0..things.size() {
            self.destroy_one(self.heap.at(things, place))?;
        }
        Ok(())
    }

    /// What its own zones held is left in no zone.
    pub(super) fn destroy_one(&mut self, thing: Value) -> Flow<()> {
        let program = self.program;
        if !self.exists(thing) {
            // An effect may have run out by itself, so ending it twice is no fault.
            let is_an_effect = thing.is_thing() && self.cell(thing, cell::ORIGIN).index() >= program.first_effect;
            return if is_an_effect { self.toil(10) } else { rarely(Exit::Fault) };
        }
        let (origin, counts) = (self.origin(thing), self.game.counts);
        sure(!self.is_player(thing) && origin.event.is_none() && origin.design != thing)?;
        self.toil(10 + counts.owned + counts.revealed + self.game.set_aside.len() + 10 * self.game.effects.len())?;
        let kind = &program.kinds[origin.kind];
        for (_, offset) in kind.zones.iter().filter_map(|&it| program.zones[it].holders) {
            let zone = self.cell(thing, offset).index();
            let held = std::mem::replace(&mut self.game.zones[zone].contents, Value::ABSENT);
            for place in 0..held.size() {
                self.set_aside(self.heap.at(held, place))?;
                self.set_cell(self.heap.at(held, place), cell::ZONE, Value::NONE);
            }
        }
        let zone = self.cell(thing, cell::ZONE);
        if !zone.is_none() {
            self.toil(self.contents(zone)?.size())?;
            self.take_out(thing, zone)?;
        }
        for &above in kind.lineage.iter().filter(|&&it| program.kinds[it].is_listed) {
            let every = self.game.every[above];
            self.spend(every.size() >> 2)?;
            let place = self.heap.items(every).iter().rposition(|&it| it == thing).ok_or(Exit::Unsure)?;
            self.game.every[above] = self.heap.without(every, place)?;
            self.outdate(&program.kinds[above].readers);
        }
        self.set_owner(thing, Value::NONE)?;
        self.unreveal(thing);
        self.bring_back(thing);
        self.game.cells[thing.row() + cell::FIELDS..thing.row() + kind.size].fill(Value::ABSENT);
        kind.fields.iter().for_each(|&field| self.outdate(&program.fields[field].readers));
        self.set_cell(thing, cell::ZONE, Value::ABSENT);
        self.game.counts.alive -= 1;
        self.end_effect(thing)
    }

    #[inline]
    pub fn design_of(&self, thing: Value) -> Value {
        Some(self.origin(thing).design).filter(|it| !it.is_none()).unwrap_or(thing)
    }

    /// Whether `value` is `wanted`, where a design stands for any of its copies.
    pub(super) fn stands_for(&self, wanted: Value, value: Value) -> Flow<bool> {
        let is_a_copy = |wanted: Value, value: Value| value.is_thing() && self.design_of(value) == wanted;
        if wanted.is_a(Record::List) && value.is_a(Record::List) && wanted.size() == value.size() {
            self.effort.add(wanted.size())?;
            let mut pairs = self.heap.items(wanted).iter().zip(self.heap.items(value));
            return pairs.try_fold(true, |all, (&a, &b)| Ok(all && (is_a_copy(a, b) || self.equal(a, b)?)));
        }
        Ok(is_a_copy(wanted, value) || self.equal(wanted, value)?)
    }

    /// For each design of a list, or so many for each design of a map, its next copy that lies in no zone.
    pub(super) fn spare(&mut self, wanted: Value) -> Flow {
        let (mark, width) = (self.scratch.len(), 1 + wanted.is_a(Record::Map) as usize);
        sure(wanted.is_record())?;
        for place in (0..wanted.size()).step_by(width) {
            let design = self.heap.at(wanted, place);
            let number = if width == 2 { self.whole(self.heap.at(wanted, place + 1))?.max(0) as usize } else { 1 };
            sure(design.is_thing())?;
            let copies = Some(self.origin(design).copies)
                .filter(|it| it.size() > 0)
                .map_or_else(|| self.heap.list(&[design]), Ok)?;
            self.toil(10 + copies.size() + if width == 2 { 0 } else { place })?;
            let taken = if width == 2 {
                0
            } else {
                self.heap.items(wanted)[..place].iter().filter(|&&it| it == design).count()
            };
            let left = self.heap.items(copies).iter().filter(|&&it| self.game.cells[it.row() + cell::ZONE].is_none());
            let length = self.scratch.len();
            self.scratch.extend(left.skip(taken).take(number));
            if self.scratch.len() - length < number {
                return Err(Exit::Fault);
            }
        }
        self.gathered_list(mark)
    }
}
