//! `roll`, `random` and `shuffle`, drawn from the seed.

use super::digests::Digests;
use super::frames::Frame;
use super::machine::Machine;
use super::numbers::whole;
use super::secrets::EVERYONE;
use super::state::{Seed, State};
use crate::exit::{Exit, Flow, sure};
use crate::program::{ROLL, ROW_OF};
use crate::value::{Atom, Record, Value};

const WORK_OF_A_DRAW: usize = 100;

#[derive(Default)]
pub struct Drawer(Option<Digests>);

impl Drawer {
    /// Draw n is the digest of n, keyed by the seed in decimal, modulo `size`.
    fn drawn(&mut self, seed: &Seed, number: u64, size: usize) -> usize {
        self.0.take_if(|it| it.key != *seed);
        (self.0.get_or_insert_with(|| Digests::keyed_by(*seed)).of(number) % size as u128) as usize
    }

    fn draw(&mut self, game: &mut State, size: usize) -> usize {
        let number = game.counts.draws;
        game.counts.draws += 1;
        match game.watch.as_ref().and_then(|watch| watch.redrawn.iter().find(|it| it.0 == number)) {
            Some(&(_, other)) => (other % size as u64) as usize,
            None if size == 1 => 0,
            None => self.drawn(&game.seed, number, size),
        }
    }
}

impl Machine<'_> {
    pub(super) fn pick(&mut self, site: usize, items: Value) -> Flow {
        if items.size() == 0 {
            return Err(Exit::Fault);
        }
        let picked = self.heap.at(items, self.drawer.draw(&mut self.game, items.size()));
        self.note_drawn(site, 0, items, self.game.counts.draws - (items.size() > 1) as u64, Some(picked));
        Ok(picked)
    }

    /// Each draw picks the next item from those that are left.
    pub(super) fn shuffled(&mut self, site: usize, items: Value) -> Flow {
        let (size, first) = (items.size(), self.game.counts.draws);
        self.spend(size)?;
        self.toil(size * (WORK_OF_A_DRAW + (size >> 7)))?;
        let mark = self.gather_from(items);
        for placed in 0..size.saturating_sub(1) {
            let picked = self.drawer.draw(&mut self.game, size - placed);
            self.scratch[mark + placed..=mark + placed + picked].rotate_right(1);
        }
        if size > 1 {
            self.note_drawn(site, 0, items, first, None);
        }
        self.gathered_list(mark)
    }

    pub(super) fn shuffle(&mut self, stack: &mut [Value], site: usize, zone: Value) -> Flow<()> {
        let order = self.shuffled(site, self.contents(zone)?)?;
        // It has just been made, so nothing else holds it yet.
        self.heap.cells[order.start()..][..order.size()].reverse();
        self.game.zones[zone.index()].contents = order;
        self.toil(10 * self.game.counts.revealed)?;
        (0..order.size()).for_each(|place| _ = self.unreveal(self.heap.at(order, place)));
        self.game.counts.entries += 1;
        self.written_down(stack, zone).map(drop)
    }

    /// After the dice, the roller, the table, what it is about and its purpose, comes the site.
    pub(super) fn roll(&mut self, stack: &mut [Value], arguments: [Value; 6]) -> Flow {
        let ([_, _, table, _, _, site], result) = (arguments, self.fire(stack, ROLL, &arguments)?);
        if result == Value::PAUSE {
            return self.suspend(Frame::Land { site: site.index(), table });
        }
        self.land(stack, site.index(), table, result)
    }

    fn roll_audience(&self, site: usize, roller: Value) -> i32 {
        if self.program.sites[site].private { self.seat_of(roller).map_or(0, |seat| 1 << seat) } else { EVERYONE }
    }

    /// The row follows from the total that the hooks leave.
    pub(super) fn land(&mut self, stack: &mut [Value], site: usize, table: Value, result: Value) -> Flow {
        self.game.counts.entries += 2;
        if table.is_none() {
            return Ok(result);
        }
        sure(result.is_a(Record::Roll))?;
        let [total, faces, dice, _, told_privately] = self.heap.parts(result);
        if told_privately == table {
            return Ok(result);
        }
        let row = self.look_up(stack, table, total)?;
        self.note_landed(row);
        self.heap.make(
            Record::Roll,
            &[total, faces, dice, row, if self.program.sites[site].private { table } else { Value::NONE }],
        )
    }

    /// What `roll` does, hooks aside.
    pub(super) fn throw(
        &mut self,
        stack: &mut [Value],
        dice: Value,
        roller: Value,
        table: Value,
        about: Value,
        site: usize,
    ) -> Flow {
        sure(dice.is(Atom::Dice))?;
        let (first, start, audience) = (self.game.counts.draws, self.heap.mark(), self.roll_audience(site, roller));
        let total = self.dice.roll(dice, |size| self.drawer.draw(&mut self.game, size), &mut self.heap.cells);
        let faces = self.heap.since(Record::List, start)?;
        self.spend(faces.size())?;
        self.toil(WORK_OF_A_DRAW * (3 + 2 * faces.size()))?;
        if self.program.sites[site].private {
            self.note_drawn(site, audience, Value::EMPTY, first, None);
        }
        self.written_down(stack, about)?;
        let total = whole(&mut self.heap, total)?;
        let row = if table.is_none() { table } else { self.adjusted(stack, ROW_OF, &[table, total])? };
        let roll = self.heap.make(Record::Roll, &[total, faces, dice, row, Value::NONE])?;
        self.note_rolled(roll, roller, audience).map(|()| roll)
    }
}
