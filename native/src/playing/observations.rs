//! Whether two games look the same to one seat. What the seat meets is kept only as a digest.

use std::ops::Range;

use crate::document::SeenBy;
use crate::exit::{Flow, NESTING, sure};
use crate::program::cell;
use crate::runtime::machine::Machine;
use crate::runtime::secrets::sees;
use crate::runtime::state::State;
use crate::value::{Atom, Record, Value};

/// An answer, in a form that holds in any replay of its game.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Back,
    /// In thousandths. It need not be among the options.
    Point(i64, i64),
    Digest(u64),
}

/// One secret value.
#[derive(Clone)]
pub struct Unknown {
    pub step: usize,
    pub at: u32,
    /// The draws that made it. With none, it is the step's answer.
    pub draws: Option<Range<u64>>,
}

impl Unknown {
    pub fn answer(at: u32) -> Self {
        Self { step: 0, at, draws: None }
    }
}

#[derive(Clone, Default)]
pub struct Observer {
    pub seat: usize,
    pub digest: u64,
    /// Those of the current step, each with the thing that it picked.
    pub unknowns: Vec<(Unknown, Option<Value>)>,
}

fn mixed(digest: u64, word: u64) -> u64 {
    let joined =
        (digest.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (joined ^ joined >> 29).wrapping_mul(0x94d0_49bb_1331_11eb)
}

impl Observer {
    pub fn observe(&mut self, machine: &Machine, parts: &[Value]) -> Flow<()> {
        self.digest = machine.digest_of_all(self.digest, parts, Some(self.seat), 0)?;
        Ok(())
    }
}

impl Machine<'_> {
    fn digest_of_all(&self, digest: u64, parts: &[Value], seat: Option<usize>, depth: u32) -> Flow<u64> {
        parts.iter().try_fold(mixed(digest, parts.len() as u64), |digest, &it| {
            Ok(mixed(digest, self.digest(it, seat, depth + 1)?))
        })
    }

    /// Of a veiled value, as far as the seat can tell it from others. Things go by their keys.
    pub fn digest(&self, value: Value, seat: Option<usize>, depth: u32) -> Flow<u64> {
        sure(depth < NESTING)?;
        let of = |parts: &[Value]| self.digest_of_all(value.sort(), parts, seat, depth);
        if value.is_thing() {
            let number = self.cell(value, cell::NUMBER).index() as u64;
            Ok(mixed(self.origin(value).name.index() as u64, number << 1 | self.program.is_made_in_play(value) as u64))
        } else if value.is(Atom::Zone) {
            let zone = self.game.zones[value.index()];
            of(&[zone.holder, Value::number(zone.model)])
        } else if value.is_text() {
            Ok(self.shown(value, seat)?.bytes().fold(1, |digest, byte| mixed(digest, byte as u64)))
        } else if !value.is_record() {
            Ok(value.bits())
        } else if value.is_a(Record::Secret) {
            let is_seen = seat.is_none_or(|seat| sees(self.heap.at(value, 1).index() as i32, seat));
            self.digest(if is_seen { self.heap.at(value, 0) } else { Value::NONE }, seat, depth + 1)
        } else if value.is_a(Record::VeiledZone) || value.is_a(Record::Branch) {
            of(&self.heap.items(value)[..1])
        } else if [Record::Roll, Record::Action, Record::Order].iter().any(|&it| value.is_a(it)) {
            of(&self.heap.items(value)[..2])
        } else {
            of(self.heap.items(value))
        }
    }

    pub fn as_answer(&self, value: Value) -> Flow<Answer> {
        Ok(match value {
            Value::BACK => Answer::Back,
            _ if value.is_a(Record::Point) => {
                let [x, y] = self.thousandths(value);
                Answer::Point(x, y)
            }
            _ => Answer::Digest(self.digest(value, None, 0)?),
        })
    }

    /// What the seat has met in this step, and which questions are now open.
    pub(super) fn observed(&mut self, stack: &mut [Value], seat: usize) -> Flow<u64> {
        let met = self.game.watch.as_ref().and_then(|it| it.observer.as_ref()).map_or(0, |it| it.digest);
        let mut digest = mixed(met, self.game.over as u64);
        for decision in self.game.open_decisions().collect::<Vec<_>>() {
            digest = mixed(mixed(digest, self.program.sites[decision.site].at as u64), decision.seat as u64);
            if decision.seat == seat {
                let values = self.veiled(stack, decision.values, 0)?;
                digest = self.digest_of_all(digest, &[decision.prompt, values], Some(seat), 0)?;
            }
        }
        Ok(digest)
    }

    fn figure_seen(&mut self, stack: &mut [Value], index: usize, thing: Value, seat: usize) -> Flow<u64> {
        let veiled = self.veiled_field(stack, index, thing)?;
        self.digest(veiled, Some(seat), 0)
    }

    pub(super) fn shows_the_same_figures(&mut self, stack: &mut [Value], other: &mut State, seat: usize) -> Flow<bool> {
        let (program, mut differing) = (self.program, Vec::new());
        // Each game makes its own things and zones, so equal bits say nothing of those.
        let is_alike = self.game.made == other.made;
        let may_differ = |a: Value, b: Value| a != b || !(is_alike || a.as_int().is_some() || a.is(Atom::Mark));
        for (index, state) in program.document.rulebook.states.iter().enumerate() {
            if state.seen_by == SeenBy::All && may_differ(self.game.cells[index], other.cells[index]) {
                differing.push((index, Value::NONE, Value::NONE));
            }
        }
        let firsts = program.first_things.iter().map(|it| (it.0, Some(it.0)));
        let twins = self
            .game
            .made
            .iter()
            .filter(|&&it| self.exists(it))
            .map(|&it| (it, if is_alike { Some(it) } else { self.twin(it, other) }));
        for (thing, twin) in firsts.chain(twins).filter_map(|(thing, twin)| Some((thing, twin?))) {
            let kind = &program.kinds[self.origin(thing).kind];
            let [own, others] =
                [(&self.game, thing), (other, twin)].map(|(game, it)| &game.cells[it.row()..][..kind.size]);
            if (is_alike && own == others) || own[cell::ZONE] == Value::ABSENT || others[cell::ZONE] == Value::ABSENT {
                continue;
            }
            let fields = kind
                .fields
                .iter()
                .filter(|&&it| program.fields[it].changes && program.fields[it].seen_by != SeenBy::Nobody);
            differing.extend(
                fields
                    .filter(|&&it| may_differ(own[program.fields[it].offset], others[program.fields[it].offset]))
                    .map(|&it| (it, thing, twin)),
            );
        }
        for (index, thing, twin) in differing {
            let offset = |it: Value| if it.is_none() { index } else { it.row() + program.fields[index].offset };
            let (own, others) = (self.game.cells[offset(thing)], other.cells[offset(twin)]);
            let is_equal = self.digest(own, None, 0)? == self.within(other, |it| it.digest(others, None, 0))?;
            if !is_equal
                && self.figure_seen(stack, index, thing, seat)?
                    != self.within(other, |it| it.figure_seen(stack, index, twin, seat))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The thing of the same key in another game.
    fn twin(&self, thing: Value, other: &State) -> Option<Value> {
        let key = |game: &State, it: Value| (it.bits() >> 26, game.cells[it.row() + cell::NUMBER]);
        other.made.iter().copied().rfind(|&it| key(other, it) == key(&self.game, thing))
    }
}
