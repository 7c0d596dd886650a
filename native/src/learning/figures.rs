//! The figures of a position: named numbers for what a seat sees of it, whatever the question.

use super::aspects::{Eye, Numbers};
use super::names::{Gathered, Name, word::*};
use super::places::Spot;
use crate::document::SeenBy;
use crate::program::cell;
use crate::runtime::machine::Machine;
use crate::value::Value;

const MOST_SEEN: usize = 40;
const FEW: usize = 6;
const MOST_DEPTH: usize = 2;
const LINEAR_UP_TO: f64 = 16.0;

/// Large numbers grow only as their root.
#[inline]
pub fn tamed(number: f64) -> f64 {
    if number > LINEAR_UP_TO {
        8.0 * number.sqrt() - LINEAR_UP_TO
    } else if number < -LINEAR_UP_TO {
        LINEAR_UP_TO - 8.0 * (-number).sqrt()
    } else {
        number
    }
}

impl Machine<'_> {
    /// Over the best of the others.
    pub fn lead_of(&self, seat: usize) -> f64 {
        let others = (0..self.program.players.len()).filter(|&it| it != seat);
        self.score(seat) as f64 - others.map(|it| self.score(it)).max().unwrap_or(0) as f64
    }
}

impl Eye<'_, '_> {
    pub fn add_coordinates(&mut self, out: &mut Numbers, prefix: Name, spot: Spot) {
        if let Spot::At { x, y, is_on_table } = spot {
            let suffix = if is_on_table { self.join.numbered(FOR, self.seat as i64) } else { NOTHING };
            out.add(self.join.three(prefix, X, suffix), x);
            out.add(self.join.three(prefix, Y, suffix), y);
        }
    }
}

/// Goes once over the table. It is kept from one decision to the next, for its memory's sake.
#[derive(Default)]
pub struct Overview {
    pub figures: Numbers,
    /// For each sort of landmark: its place in `spots`, and whether it is the seat's or the closest rival's.
    pub landmarks: Gathered<(usize, bool)>,
    pub spots: Vec<Vec<Spot>>,
    pub pieces: Vec<Spot>,
    /// The landmarks that are players' marks on places.
    pub marks: Gathered<()>,
    /// The fields of the seat and of the question's subjects that name things, each with the trait that it gives them.
    pub named: Vec<(Name, Value)>,
    /// The designs of the few things that the seat holds in secret.
    pub held: Vec<Name>,
    rival: Option<Value>,
    loose: Vec<Value>,
}

impl Overview {
    pub fn take(&mut self, eye: &mut Eye) {
        let (program, lexicon) = (eye.machine.program, eye.lexicon);
        self.figures.clear();
        self.landmarks.clear();
        self.pieces.clear();
        self.marks.clear();
        self.held.clear();
        let (first, count) = (eye.seat, program.players.len());
        let seats = (first..count).chain(0..first);
        let best = seats.clone().skip(1).min_by_key(|&it| std::cmp::Reverse(eye.machine.score(it)));
        self.rival = best.map(|seat| program.players[seat]);
        for &(index, name, _) in &lexicon.states {
            eye.value(&mut self.figures, name, eye.machine.game.cells[index], true);
        }
        for player in seats.map(|seat| program.players[seat]) {
            if self.is_followed(eye, player) {
                let prefix = eye.join.two(eye.side(player), DOT);
                eye.thing(&mut self.figures, prefix, player, true);
            }
            self.zones_of(eye, player, player, 0);
        }
        for model in program.zones.iter().filter(|it| it.holders.is_none()) {
            self.zone(eye, model.value.index(), Value::NONE, None, 0);
        }
        for &(name, place) in &lexicon.named_places {
            if let Some(spot) = eye.sees(place).then(|| eye.own_spot(place)).flatten() {
                self.add_landmark(name, false, spot);
            }
        }
        self.find_loose_things(eye);
        for place in 0..lexicon.fixtures.len() + self.loose.len() {
            let thing =
                lexicon.fixtures.get(place).copied().unwrap_or_else(|| self.loose[place - lexicon.fixtures.len()]);
            if eye.machine.cell(thing, cell::ZONE).is_none() && eye.sees(thing) {
                let owner = eye.machine.cell(thing, cell::OWNER);
                if !owner.is_none() {
                    let group = eye.join.two(self.prefix(eye, owner), eye.outline(thing).name);
                    self.figures.add(group, 1.0);
                    self.describe(eye, thing, owner, group);
                    let spot = eye.stand_of(thing);
                    self.locate(eye, thing, spot, group, owner, true);
                }
                self.marks(eye, thing);
                self.zones_of(eye, thing, owner, 1);
            }
        }
    }

    fn find_loose_things(&mut self, eye: &Eye) {
        let machine = &*eye.machine;
        let is_owned = |it: Value| {
            !machine.cell(it, cell::OWNER).is_none()
                && machine.cell(it, cell::ORIGIN).index() < machine.program.first_effect
        };
        let is_loose = |it: &&Value| machine.cell(**it, cell::ZONE).is_none();
        self.loose.clear();
        if machine.game.counts.owned > 0 {
            self.loose.extend(eye.lexicon.others.iter().filter(|&&it| is_owned(it)).filter(is_loose));
        }
        self.loose.extend(
            machine.game.made.iter().filter(is_loose).filter(|&&it| is_owned(it) || eye.outline(it).is_a_fixture),
        );
    }

    fn is_followed(&self, eye: &Eye, owner: Value) -> bool {
        owner == eye.player || Some(owner) == self.rival
    }

    fn prefix(&self, eye: &Eye, owner: Value) -> Name {
        match owner {
            Value::NONE => NOTHING,
            _ if owner == eye.player => MY,
            _ if Some(owner) == self.rival => RIVALS,
            _ => OTHERS,
        }
    }

    #[inline]
    fn zones_of(&mut self, eye: &mut Eye, holder: Value, owner: Value, depth: usize) {
        for &(offset, _) in &eye.outline(holder).zones {
            if eye.size_of_zone(holder, offset) > 0 {
                self.zone(eye, eye.machine.cell(holder, offset).index(), owner, eye.own_spot(holder), depth);
            }
        }
    }

    fn zone(&mut self, eye: &mut Eye, zone: usize, zone_owner: Value, spot: Option<Spot>, depth: usize) {
        let (program, zone) = (eye.machine.program, eye.machine.game.zones[zone]);
        let (pile, size) = (zone.contents, zone.contents.size());
        if size == 0 {
            return;
        }
        let (entry, name) = (&program.document.rulebook.zones[zone.model], eye.lexicon.names.zones[zone.model]);
        let (holds, zone_group) =
            (&eye.lexicon.outlines[entry.content], eye.join.two(self.prefix(eye, zone_owner), name));
        self.figures.add(zone_group, size as f64);
        let (is_open, is_few) = (entry.seen_by == SeenBy::All, size <= FEW);
        let is_described = if zone_owner.is_none() { is_few && depth == 0 } else { is_few || !holds.is_counted };
        let (is_on_board, has_zones) = (spot.is_some() || holds.is_on_board, depth < MOST_DEPTH && holds.is_holding);
        let is_held = is_few && !is_open && zone_owner == eye.player && holds.is_paired;
        if !(is_described || is_on_board || has_zones || eye.machine.game.counts.owned > 0) {
            return;
        }
        for place in size.saturating_sub(MOST_SEEN)..size {
            let thing = eye.machine.heap.at(pile, place);
            if (program.asks_who_sees || !is_open) && !eye.sees(thing) {
                continue;
            }
            let assigned = eye.machine.cell(thing, cell::OWNER);
            let (owner, mut group) = (if assigned.is_none() { zone_owner } else { assigned }, zone_group);
            if owner != zone_owner {
                group = eye.join.two(self.prefix(eye, owner), name);
                self.figures.add(group, 1.0);
            }
            if is_described || owner != zone_owner {
                self.describe(eye, thing, owner, group);
            }
            if is_held {
                self.held.push(eye.design(thing));
            }
            if is_on_board {
                let spot = spot.or_else(|| eye.stand_of(thing));
                self.locate(eye, thing, spot, group, owner, is_open);
                self.marks(eye, thing);
            }
            if has_zones {
                self.zones_of(eye, thing, owner, depth + 1);
            }
        }
    }

    fn describe(&mut self, eye: &mut Eye, thing: Value, owner: Value, group: Name) {
        if owner.is_none() || owner == eye.player {
            self.figures.add(eye.join.three(group, HAS, eye.design(thing)), 1.0);
        }
        if owner.is_none() || self.is_followed(eye, owner) {
            let prefix = eye.join.two(group, DOT);
            eye.thing(&mut self.figures, prefix, thing, false);
        }
    }

    fn add_landmark(&mut self, group: Name, is_followed: bool, spot: Spot) {
        let count = self.landmarks.entries.len();
        let (place, _) = *self.landmarks.entry(group, || (count, is_followed));
        if place == self.spots.len() {
            self.spots.push(Vec::new());
        } else if place == count {
            self.spots[place].clear();
        }
        self.spots[place].push(spot);
    }

    fn locate(&mut self, eye: &mut Eye, thing: Value, spot: Option<Spot>, group: Name, owner: Value, is_open: bool) {
        let Some(spot) = spot else { return };
        self.add_landmark(eye.join.three(group, SPACE, eye.outline(thing).name), self.is_followed(eye, owner), spot);
        if is_open && owner == eye.player && !self.pieces.contains(&spot) {
            self.pieces.push(spot);
        }
    }

    #[inline]
    fn marks(&mut self, eye: &mut Eye, place: Value) {
        for &(offset, name, _) in &eye.outline(place).marks {
            let player = eye.machine.cell(place, offset);
            if let Some(spot) = player.is_thing().then(|| eye.spot_of(place)).flatten() {
                let (key, group) = (eye.key(place), eye.join.three(name, EQUALS, eye.side(player)));
                self.figures.add(eye.join.three(key, DOT, group), 1.0);
                self.add_landmark(group, false, spot);
                self.marks.entry(group, || ());
            }
        }
    }

    /// How near a spot comes to each sort of landmark; or with none, how near the seat's pieces do.
    pub fn add_surroundings(&mut self, eye: &mut Eye, prefix: Name, spot: Option<Spot>) {
        let spots = if spot.is_some() { spot.as_slice() } else { &self.pieces };
        for (&(group, _), ends) in self.landmarks.entries.iter().zip(&self.spots) {
            let distance = spots.iter().map(|&it| eye.nearest(it, ends)).fold(f64::INFINITY, f64::min);
            self.figures.set(eye.join.three(prefix, NEAR, group), 2.0 / (1.0 + distance));
            self.figures.set(eye.join.three(prefix, FAR, group), distance.sqrt());
        }
    }

    pub fn add_bearings(&mut self, eye: &mut Eye) {
        if !self.pieces.is_empty() {
            self.add_surroundings(eye, NOTHING, None);
        }
        for (&(group, _), spots) in self.landmarks.entries.iter().zip(&self.spots).filter(|it| it.0.1.1) {
            let prefix = eye.join.two(group, SPACE);
            spots.iter().for_each(|&spot| eye.add_coordinates(&mut self.figures, prefix, spot));
        }
    }
}
