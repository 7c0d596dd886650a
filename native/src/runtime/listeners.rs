//! Who listens to an event, in what order, and the hooks that cannot pause: `adjust`.

use std::cmp::Reverse;

use super::machine::Machine;
use super::state::Busy;
use crate::document::Timing;
use crate::exit::{Exit, Flow};
use crate::program::{Holders, Level, cell};
use crate::value::{Record, Value};

/// A hook, the thing or effect that holds it, and the locals that an effect kept. A list holds one as three cells.
#[derive(Clone, Copy)]
pub struct Listener {
    pub hook: usize,
    pub holder: Value,
    pub kept: Value,
}

impl Listener {
    pub const CELLS: usize = 3;

    fn of(hook: usize, holder: Value) -> Self {
        Self { hook, holder, kept: Value::EMPTY }
    }

    pub fn cells(self) -> [Value; Self::CELLS] {
        [Value::number(self.hook), self.holder, self.kept]
    }

    pub fn is(self, other: Self) -> bool {
        (self.hook, self.holder) == (other.hook, other.holder)
    }
}

pub fn after_the_first(listeners: Value) -> Value {
    listeners.over(listeners.start() + Listener::CELLS, listeners.size() - Listener::CELLS)
}

impl Machine<'_> {
    #[inline]
    pub fn listener(&self, list: Value, place: usize) -> Listener {
        let cells = &self.heap.items(list)[place * Listener::CELLS..];
        Listener { hook: cells[0].index(), holder: cells[1], kept: cells[2] }
    }

    pub fn listeners_in(&self, list: Value) -> Vec<Listener> {
        (0..list.size() / Listener::CELLS).map(|place| self.listener(list, place)).collect()
    }

    #[inline]
    pub fn push_listeners(&mut self, list: Value) {
        for place in 0..list.size() / Listener::CELLS {
            self.listeners.push(self.listener(list, place));
        }
    }

    /// A thing that has no owner is not in play, if its condition needs one.
    #[inline]
    pub fn is_in_play(&mut self, stack: &mut [Value], thing: Value) -> Flow<bool> {
        let Some(test) = self.origin(thing).in_play else { return Ok(true) };
        let marks = (self.game.busy.len(), self.scratch.len(), self.listeners.len());
        match self.call(stack, test, &[thing]) {
            Err(Exit::NoOwner) if self.owner(thing)?.is_none() => {
                self.game.busy.truncate(marks.0);
                self.scratch.truncate(marks.1);
                self.listeners.truncate(marks.2);
                Ok(false)
            }
            result => Ok(result?.holds()),
        }
    }

    pub fn in_play(&mut self, stack: &mut [Value], holders: Holders) -> Flow {
        let things = match holders {
            Holders::Kind(kind) => self.game.every[kind],
            Holders::Copies(copies) => copies,
            _ => Value::EMPTY,
        };
        self.toil(10 * things.size())?;
        self.filtered(things, |machine, thing| Ok(machine.exists(thing) && machine.is_in_play(stack, thing)?))
    }

    /// Adds the listeners that a thing brings by being the argument at a place.
    #[inline]
    pub(super) fn gather_named(&mut self, stack: &mut [Value], hooks: usize, place: usize, thing: Value) -> Flow<()> {
        if thing.is_thing()
            && let Some(own) = self.origin(thing).hooks.get(&(hooks, place))
            && self.exists(thing)
            && self.is_in_play(stack, thing)?
        {
            self.listeners.extend(own.iter().map(|&hook| Listener::of(hook, thing)));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn may_have_listeners(&self, hooks: usize) -> bool {
        self.program.hook_sets[hooks].has_others_than_effects || self.game.listening[hooks].size() > 0
    }

    /// Adds an event's listeners to `self.listeners`, and gives the place of the first.
    pub fn gather(&mut self, stack: &mut [Value], number: usize, arguments: &[Value]) -> Flow<usize> {
        let (hooks, mark) = (&self.program.hook_sets[number], self.listeners.len());
        self.listeners.extend(hooks.top.iter().map(|&hook| Listener::of(hook, Value::NONE)));
        for &place in &hooks.self_positions {
            self.gather_named(stack, number, place, arguments[place])?;
        }
        for &(hook, holders) in &hooks.watchers {
            let things = self.in_play(stack, holders)?;
            self.listeners.extend(self.heap.items(things).iter().map(|&thing| Listener::of(hook, thing)));
        }
        self.push_listeners(self.game.listening[number]);
        let found = self.listeners.len() - mark;
        self.toil(if found > 1 { 100 * found } else { 0 }).map(|()| mark)
    }

    /// For `remember_owners`. A thing has no locals to keep, so its listener keeps its owner.
    pub(super) fn remember_owners(&mut self, mark: usize) -> Flow<()> {
        for place in (mark..self.listeners.len()).filter(|_| self.program.ways.remember_owners) {
            let Listener { hook, holder, .. } = self.listeners[place];
            if !holder.is_none() && self.program.hooks[hook].level != Level::Effect {
                let owner = self.owner(holder)?;
                self.listeners[place].kept = self.heap.list(&[owner])?;
            }
        }
        Ok(())
    }

    pub(super) fn owner_of(&mut self, listener: Listener) -> Flow {
        let is_a_things = self.program.hooks[listener.hook].level != Level::Effect;
        match self.heap.items(listener.kept).first() {
            Some(&first_owner) if is_a_things && !first_owner.is_none() => Ok(first_owner),
            _ if self.exists(listener.holder) => self.owner(listener.holder),
            _ => Ok(Value::NONE),
        }
    }

    pub(super) fn level_of(&self, listener: Listener) -> Level {
        if self.program.ways.arrival_order && !listener.holder.is_none() {
            Level::Thing
        } else {
            self.program.hooks[listener.hook].level
        }
    }

    /// Its arrival if that counts, its place in the rules, and its holder's among things.
    fn seniority(&self, Listener { hook, holder, .. }: Listener) -> (Option<i32>, usize, Option<i32>) {
        let number = |offset| if holder.is_none() { Some(0) } else { self.cell(holder, offset).as_int() };
        (if self.exists(holder) { number(cell::ARRIVAL) } else { Some(0) }, hook, number(cell::SERIAL))
    }

    /// Those of one timing among the gathered listeners, as a list.
    pub(super) fn in_acting_order(&mut self, mark: usize, timing: Timing) -> Flow {
        let program = self.program;
        let chosen = self.listeners[mark..].iter().filter(|it| program.hooks[it.hook].timing == timing);
        let (first, second) = (chosen.clone().next().copied(), chosen.clone().nth(1));
        if second.is_none() {
            return first.map_or(Ok(Value::EMPTY), |only| self.heap.list(&only.cells()));
        }
        let (seats, first_seat) = (program.players.len(), self.seat_of(self.game.active).unwrap_or(0));
        let mut ranked: Vec<_> = chosen.map(|&it| ((0, 0), it)).collect();
        for (rank, listener) in &mut ranked {
            let owner = self.owner_of(*listener)?;
            let turn = self.seat_of(owner).map_or(seats, |seat| (seat + seats - first_seat) % seats);
            *rank = (self.level_of(*listener) as i32 * if timing == Timing::After { -1 } else { 1 }, turn);
        }
        ranked.sort_by_key(|&(rank, listener)| (rank, self.seniority(listener)));
        let start = self.heap.mark();
        self.heap.cells.extend(ranked.iter().flat_map(|it| it.1.cells()));
        self.heap.since(Record::List, start)
    }

    /// Whether a hook is already running with the same arguments.
    #[inline]
    fn is_busy(&self, listener: Listener, event: usize, arguments: Value) -> Flow<bool> {
        for busy in &self.game.busy {
            if (busy.hook, busy.holder, busy.event) == (listener.hook, listener.holder, Some(event))
                && self.equal(busy.arguments, arguments)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An event's own arguments, without those that the engine adds after them.
    #[inline]
    pub(super) fn own_arguments(&self, event: usize, arguments: Value) -> Value {
        arguments.over(arguments.start(), arguments.size().min(self.program.events[event].arity))
    }

    /// Effects that `expired` with this very event still hear its end.
    pub fn applies(
        &mut self,
        stack: &mut [Value],
        listener: Listener,
        event: usize,
        arguments: Value,
        result: Value,
        expired: Value,
    ) -> Flow<bool> {
        let (hook, holder) = (&self.program.hooks[listener.hook], listener.holder);
        let has_just_expired = || hook.level == Level::Effect && self.heap.items(expired).contains(&holder);
        if !(holder.is_none() || self.exists(holder) || has_just_expired()) {
            return Ok(false);
        }
        if (hook.timing == Timing::Instead || !self.program.ways.allow_loops)
            && self.is_busy(listener, event, self.own_arguments(event, arguments))?
        {
            return Ok(false);
        }
        hook.guard
            .map_or(Ok(true), |guard| Ok(self.call(stack, guard, &[holder, listener.kept, arguments, result])?.holds()))
    }

    /// A value, after its `adjust` hooks.
    #[inline]
    pub fn adjusted(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        let result = self.real_body(stack, event, arguments)?;
        self.adjust(stack, event, arguments, result)
    }

    pub(super) fn adjust(&mut self, stack: &mut [Value], event: usize, arguments: &[Value], mut result: Value) -> Flow {
        let Some(hooks) = self.program.events[event].hooks.filter(|&it| self.may_have_listeners(it)) else {
            return Ok(result);
        };
        let (program, mark) = (self.program, self.gather(stack, hooks, arguments)?);
        let end = self.listeners.len();
        if end == mark {
            return Ok(result);
        }
        // Top-level hooks are gathered in their order already.
        if end - mark > 1 && !self.listeners[end - 1].holder.is_none() {
            let mut listeners = std::mem::take(&mut self.listeners);
            listeners[mark..].sort_by_key(|&it| (Reverse(self.level_of(it)), self.seniority(it)));
            self.listeners = listeners;
        }
        let (arguments, busy) = (self.heap.list(arguments)?, self.game.busy.len());
        for place in mark..end {
            let listener @ Listener { holder, kept, .. } = self.listeners[place];
            let hook = &program.hooks[listener.hook];
            if self.is_busy(listener, event, arguments)? {
                continue;
            }
            // Busy during its guard too, so that a guard may read the value that it adjusts.
            self.game.busy.push(Busy { hook: listener.hook, holder, event: Some(event), arguments });
            let given = [holder, kept, arguments, result];
            if let Some(body) = hook.body
                && hook.guard.map_or(Ok(Value::TRUE), |guard| self.call(stack, guard, &given))?.holds()
            {
                result = self.call(stack, body, &given)?;
                self.note_hook(listener.hook);
            }
            self.game.busy.truncate(busy);
        }
        self.listeners.truncate(mark);
        Ok(result)
    }
}
