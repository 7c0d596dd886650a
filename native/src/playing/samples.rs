//! A game that one seat cannot tell from the real one: its secret values are retaken, and its unseen things dealt anew.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::pools::Pools;
use super::retakes::Retakes;
use super::watch::Past;
use crate::document::SeenBy;
use crate::exit::{Exit, Flow, NESTING};
use crate::program::cell;
use crate::random::Random;
use crate::runtime::frames::Frame;
use crate::runtime::machine::Machine;
use crate::runtime::secrets::sees;
use crate::runtime::state::{Seed, State};
use crate::value::{Atom, Record, Value};

/// What is kept of the real game's past for its samples, by seat.
pub type Recollection = FxHashMap<usize, Retakes>;
/// What takes the place of each thing or zone.
type Swap = FxHashMap<Value, Value>;

impl Machine<'_> {
    /// Frees what no game holds any more, if it is time to. No other game than the real one may be kept across this.
    #[inline]
    pub fn tidy(&mut self) -> Flow<()> {
        if !self.heap.needs_collecting() {
            return Ok(());
        }
        let Self { heap, game, recollection, .. } = self;
        heap.collect(|visit| {
            let printed = game.watch.iter_mut().flat_map(|it| &mut it.past).flat_map(|it| &mut it.printed).flatten();
            printed.for_each(&mut *visit);
            game.visit_all(visit) + recollection.values_mut().map(|it| it.visit_all(visit)).sum::<usize>()
        })
    }

    /// The lines of the secrets that some sample could not redraw.
    pub fn secrets_kept(&self) -> BTreeSet<u32> {
        self.recollection.values().flat_map(|it| it.kept.iter().copied()).collect()
    }

    fn past(&mut self) -> Flow<&mut Past> {
        self.game.watch.as_mut().and_then(|it| it.past.as_mut()).ok_or(Exit::Unsure)
    }

    fn with_retakes<T>(
        &mut self,
        seat: usize,
        work: impl FnOnce(&mut Retakes, &mut Self, &[(usize, super::observations::Answer)]) -> Flow<T>,
    ) -> Flow<Option<T>> {
        if !sees(self.past()?.may_not_know, seat) {
            return Ok(None);
        }
        let mut retakes = self.recollection.remove(&seat).unwrap_or_else(|| Retakes::new(self, seat));
        let answers = std::mem::take(&mut self.past()?.answers);
        // A rule error in a world that did fit is not the real game's, and Python would drop its retakes.
        let result =
            work(&mut retakes, self, &answers).map_err(|exit| if exit.is_rule_error() { Exit::Unsure } else { exit });
        self.past()?.answers = answers;
        self.recollection.insert(seat, retakes);
        result.map(Some)
    }

    /// Call it once at a decision, before `sample`. It may tidy, so values that were read from the game are then stale.
    pub fn prepare_samples(&mut self, seat: usize) -> Flow<()> {
        while self.with_retakes(seat, Retakes::catch_up)? == Some(true) {
            self.tidy()?;
        }
        Ok(())
    }

    /// A sample that nobody watches, and that skips every `todo`. All that it takes of the heap can be dropped with it.
    pub fn sample(&mut self, seat: usize, seed: u64) -> Flow<State> {
        let retaken =
            self.with_retakes(seat, |retakes, machine, answers| retakes.world(machine, answers, seed))?.flatten();
        let mut watch = self.game.watch.take().ok_or(Exit::Unsure)?;
        let mut world = retaken.unwrap_or_else(|| self.game.clone());
        let own_watch = world.watch.take();
        let printed = watch.past.as_mut().and_then(|it| it.printed.take());
        let pools = own_watch.as_ref().unwrap_or(&watch).pools.iter().find(|it| it.seat == seat);
        let first = self.first.clone();
        world.fails_on_todo = false;
        let dealt = self.within(&mut world, |it| {
            it.deal_anew(pools.ok_or(Exit::Unsure)?, printed.as_ref().unwrap_or(&first.cells), seed)
        });
        watch.past.iter_mut().zip([printed]).for_each(|(past, printed)| past.printed = printed);
        self.game.watch = Some(watch);
        dealt.map(|()| world)
    }

    /// Unseen things are exchanged within their pools; or, if that breaks an invariant, within each zone too.
    fn deal_anew(&mut self, pools: &Pools, printed: &[Value], seed: u64) -> Flow<()> {
        let unseen = self.guarded(|it, stack| it.unseen_things(stack, pools.seat))?;
        let (mut generator, has_invariants) = (None, !self.program.document.rulebook.invariants.is_empty());
        for by_zone in [false, true] {
            let groups = self.grouped(&unseen, pools, by_zone);
            if groups.is_empty() {
                break;
            }
            let earlier = has_invariants.then(|| self.game.clone());
            self.deal(&groups, generator.get_or_insert_with(|| Random::from_number(seed)), printed)?;
            match (self.invariants_hold(), earlier) {
                (Ok(false) | Err(Exit::Fault | Exit::NoOwner), Some(earlier)) => self.game = earlier,
                (Err(exit), _) => return Err(exit),
                _ => break,
            }
        }
        self.game.seed = Seed::from(&seed.to_string()).map_err(|_| Exit::Unsure)?;
        (self.game.counts.draws, self.game.ask_single) = (0, true);
        self.guarded(|it, stack| it.reopen(stack, pools.seat))?;
        self.game.ask_single = false;
        Ok(())
    }

    /// By place, so that their order tells nothing of what they are.
    fn unseen_things(&mut self, stack: &mut [Value], seat: usize) -> Flow<Vec<Value>> {
        let (program, asks) = (self.program, self.program.asks_who_sees);
        let may_hide = self.game.zones.iter().filter(|it| it.contents.is_record() && it.contents.size() > 0);
        let mut zones: Vec<_> = may_hide.filter(|it| asks || it.viewers.is_none_or(|mask| !sees(mask, seat))).collect();
        zones.sort_by_key(|it| {
            (it.holder.is_thing().then(|| self.serial(it.holder)), &program.document.rulebook.zones[it.model].name)
        });
        let mut things: Vec<_> =
            zones.iter().flat_map(|it| self.heap.items(it.contents)).chain(&self.game.set_aside).copied().collect();
        if asks {
            let all = program.first_things.iter().map(|it| it.0).chain(self.game.made.iter().copied());
            things.extend(
                all.filter(|&it| self.cell(it, cell::ZONE).is_none() && self.cell(it, cell::SET_ASIDE).is_none()),
            );
        }
        let mut unseen = Vec::new();
        for thing in things {
            let can_be_dealt =
                self.origin(thing).event.is_none() && self.cell(thing, cell::ORIGIN).index() < program.first_effect;
            unseen.extend((!sees(self.viewers(stack, thing)?, seat) && can_be_dealt).then_some(thing));
        }
        Ok(unseen)
    }

    fn serial(&self, thing: Value) -> Option<i32> {
        self.cell(thing, cell::SERIAL).as_int()
    }

    /// Things can be exchanged if each could lie where the others do, and they have the same zones of their own.
    fn grouped(&self, things: &[Value], pools: &Pools, by_zone: bool) -> Vec<Vec<Value>> {
        let (program, zone_of) = (self.program, |it: Value| self.cell(it, cell::ZONE));
        let pooled = partition(things, |it| (pools.of(self, it), by_zone.then(|| zone_of(it))));
        let mut groups = Vec::new();
        for pool in pooled.into_iter().filter(|it| it.len() > 1) {
            let zones = pool.iter().map(|&it| zone_of(it)).filter(|it| !it.is_none());
            let models: BTreeSet<_> = zones.map(|it| self.game.zones[it.index()].model).collect();
            let mut by_kind = FxHashMap::default();
            let mut sorts: Vec<(Vec<bool>, &[usize])> = Vec::new();
            groups.extend(partition(&pool, |thing| {
                let kind = self.origin(thing).kind;
                *by_kind.entry(kind).or_insert_with(|| {
                    let sort = (
                        models.iter().map(|&it| program.zones[it].holds.hold(thing)).collect(),
                        &program.kinds[kind].zones[..],
                    );
                    sorts.iter().position(|it| *it == sort).unwrap_or_else(|| (sorts.push(sort), sorts.len() - 1).1)
                })
            }));
        }
        groups.retain(|it| it.len() > 1);
        groups
    }

    /// Whether a field is a mark on the place, such as a wound on a face-down card, and not part of the card.
    fn stays_in_place(&self, field: usize, group: &[Value], printed: &[Value]) -> Flow<bool> {
        let (field, zone) = (&self.program.fields[field], self.cell(group[0], cell::ZONE));
        if !field.changes || !group.iter().all(|&it| field.kinds.hold(it)) {
            return Ok(false);
        }
        let is_one_pile = !zone.is_none() && group.iter().all(|&it| self.cell(it, cell::ZONE) == zone);
        let is_unseen_pile =
            is_one_pile && self.program.zones[self.game.zones[zone.index()].model].seen_by == SeenBy::Nobody;
        if field.hides || is_unseen_pile || group.iter().any(|&it| self.program.is_made_in_play(it)) {
            return Ok(field.hides);
        }
        let began = |it: Value| printed[it.row() + field.offset];
        group.iter().try_fold(true, |all, &it| Ok(all && self.equal(began(it), began(group[0]))?))
    }

    fn deal(&mut self, groups: &[Vec<Value>], generator: &mut Random, printed: &[Value]) -> Flow<()> {
        let (program, mut swap, mut moved_cells) = (self.program, Swap::default(), Vec::new());
        for group in groups {
            // Sorted first, so that the result owes nothing to where things really are.
            let (mut dealt, kind) = (group.clone(), &program.kinds[self.origin(group[0]).kind]);
            dealt.sort_by_key(|&it| self.serial(it));
            generator.shuffle(&mut dealt);
            let mut offsets: Vec<_> = (cell::ZONE..cell::FIELDS).collect();
            for &field in &kind.fields {
                offsets.extend(self.stays_in_place(field, group, printed)?.then_some(program.fields[field].offset));
            }
            for (&old, new) in group.iter().zip(dealt) {
                let zones = kind.zones.iter().filter_map(|&it| program.zones[it].holders);
                swap.extend(
                    zones.map(|(_, offset)| (self.cell(old, offset), self.cell(new, offset))).chain([(old, new)]),
                );
                let differing = offsets.iter().filter(|&&it| self.cell(old, it) != self.cell(new, it));
                moved_cells.extend(differing.map(|&offset| (new.row() + offset, self.cell(old, offset))));
            }
        }
        moved_cells.into_iter().for_each(|(place, value)| self.game.cells[place] = value);
        self.outdate_all();
        self.exchange_in_zones(&swap)?;
        let Self { game, heap, .. } = self;
        let mut failure = Ok(());
        let mut exchange = |value: &mut Value| {
            if value.is_thing() || value.is(Atom::Zone) || value.is_record() {
                *value = substituted(heap, *value, &swap, 0).inspect_err(|&exit| failure = Err(exit)).unwrap_or(*value);
            }
        };
        game.cells[..program.first_states.len()].iter_mut().for_each(&mut exchange);
        for thing in program.first_things.iter().map(|it| it.0).chain(game.made.iter().copied()) {
            let cells = &mut game.cells[thing.row()..];
            program.kinds[program.origins[cells[cell::ORIGIN].index()].kind]
                .links
                .iter()
                .for_each(|&offset| exchange(&mut cells[offset]));
        }
        game.visit_position(&mut exchange);
        failure
    }

    /// A thing's own zones go with its place too.
    fn exchange_in_zones(&mut self, swap: &Swap) -> Flow<()> {
        let mut piles = Vec::new();
        for (index, zone) in self.game.zones.iter().enumerate().filter(|it| it.1.contents.is_record()) {
            let place = Value::atom(Atom::Zone, index);
            if zone.contents.size() > 0 || zone.viewers.is_none() {
                piles.push((*swap.get(&place).unwrap_or(&place), substituted(&mut self.heap, zone.contents, swap, 0)?));
            }
        }
        for (zone, pile) in piles {
            self.game.zones[zone.index()].contents = pile;
            self.heap.items(pile).iter().for_each(|thing| self.game.cells[thing.row() + cell::ZONE] = zone);
        }
        Ok(())
    }

    /// Other seats' questions start over, from what they now hold.
    fn reopen(&mut self, stack: &mut [Value], seat: usize) -> Flow<()> {
        match self.game.stack.last().copied() {
            Some(Frame::Sealed { keys }) => {
                self.game.stack.pop();
                self.reopen_sealed(stack, keys, seat)?;
            }
            Some(Frame::Picked { picking, .. }) if self.game.decision.is_some_and(|it| it.seat != seat) => {
                self.game.stack.pop();
                let offering = picking.offering;
                let has_a_way_out = self.heap.items(picking.choices).contains(&Value::WAY_OUT)
                    || self
                        .legal_actions(stack, offering.menu, offering.player, offering.arguments, Value::NONE)?
                        .1
                        .size()
                        == 0;
                let ending = [if has_a_way_out { Value::TRUE } else { Value::NONE }, Value::number(picking.site)];
                self.offer(
                    stack,
                    offering.menu,
                    &[&[offering.player], self.heap.items(offering.arguments), &ending].concat(),
                )?;
            }
            _ => {}
        }
        self.game.stack.append(&mut self.unwound);
        Ok(())
    }
}

/// In the order in which each key first comes.
fn partition<K: std::hash::Hash + Eq>(things: &[Value], mut key: impl FnMut(Value) -> K) -> Vec<Vec<Value>> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<Value>>::new());
    for &thing in things {
        let place = *places.entry(key(thing)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(thing);
    }
    groups
}

fn substituted(heap: &mut crate::heap::Heap, value: Value, swap: &Swap, depth: u32) -> Flow {
    if !value.is_record() {
        return Ok(*swap.get(&value).unwrap_or(&value));
    }
    if ![Record::List, Record::Map, Record::Action, Record::Order, Record::Secret, Record::VeiledZone]
        .iter()
        .any(|&it| value.is_a(it))
    {
        return Ok(value);
    }
    crate::exit::sure(depth < NESTING)?;
    let mut copy = value;
    for place in 0..value.size() {
        let item = substituted(heap, heap.at(value, place), swap, depth + 1)?;
        if item != heap.at(value, place) {
            if copy == value {
                let start = heap.mark();
                heap.push_items(value);
                copy = heap.since(Record::List, start).map(|_| value.over(start, value.size()))?;
            }
            heap.cells[copy.start() + place] = item;
        }
    }
    Ok(copy)
}
