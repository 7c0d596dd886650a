//! Runs an event that acts: its `instead of` hooks, then `before`, its own body, and `after`.

use super::frames::Frame;
use super::listeners::{Listener, after_the_first};
use super::machine::Machine;
use super::secrets::sees;
use super::state::Busy;
use crate::document::{Sort, Timing};
use crate::exit::{Exit, Flow, sure};
use crate::program::{Body, DECIDER, Event, MOVE, ORDERING, ROLL, ROW_OF, SEES, cell};
use crate::value::{Record, Value};

const WORK_OF_RUNNING_HOOKS: usize = 300;

/// What is left to do of an event. An `instead of` hook is handed it as a list, for `proceed`.
#[derive(Clone, Copy)]
struct Chain {
    event: usize,
    arguments: Value,
    instead: Value,
    before: Value,
    after: Value,
    /// If `after` must wait for other events, the place in `postponed` at which their batch starts, from 1.
    batch: usize,
}

/// Hooks that have yet to hear an event.
#[derive(Clone, Copy)]
pub struct Hearing {
    event: usize,
    arguments: Value,
    pending: Value,
    expired: Value,
}

impl Hearing {
    fn of(event: usize, arguments: Value, pending: Value) -> Self {
        Self { event, arguments, pending, expired: Value::EMPTY }
    }

    pub fn visit(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        [&mut self.arguments, &mut self.pending, &mut self.expired].into_iter().for_each(visit);
    }
}

impl Machine<'_> {
    fn packed(&mut self, chain: Chain) -> Flow {
        let Chain { event, arguments, instead, before, after, batch } = chain;
        self.heap.list(&[Value::number(event), arguments, instead, before, after, Value::number(batch)])
    }

    fn chain(&self, packed: Value) -> Flow<Chain> {
        sure(packed.is_a(Record::List) && packed.size() == 6)?;
        let [event, arguments, instead, before, after, batch] = self.heap.parts(packed);
        sure([arguments, instead, before, after].iter().all(|it| it.is_a(Record::List)))?;
        Ok(Chain { event: event.index(), arguments, instead, before, after, batch: batch.index() })
    }

    /// What a call does, if the event has hooks or more than one body.
    #[inline(never)]
    pub(super) fn invoke(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        if self.program.events[event].sort == Sort::Value {
            self.adjusted(stack, event, arguments)
        } else {
            self.fire(stack, event, arguments)
        }
    }

    #[inline(always)]
    pub(super) fn method(&self, event: &Event, thing: Value) -> Option<usize> {
        if !thing.is_thing() {
            return None;
        }
        Some((*event.methods.get(self.game.cells.get(thing.row() + cell::ORIGIN)?.index())?)? as usize)
    }

    /// An event's own body, hooks aside.
    #[inline]
    pub(super) fn real_body(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        match self.program.events[event].body {
            Body::Function(function) => self.call(stack, function, arguments),
            Body::Method => {
                let method = arguments.first().and_then(|&it| self.method(&self.program.events[event], it));
                self.call(stack, method.ok_or(Exit::Fault)?, arguments)
            }
            Body::Menu => self.offer(stack, event, arguments),
            Body::BuiltIn => self.built_in(stack, event, arguments),
        }
    }

    fn built_in(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        match (event, arguments) {
            (ROLL, &[dice, roller, table, about, _, site]) => {
                self.throw(stack, dice, roller, table, about, site.index())
            }
            (MOVE, &[thing, _, target, bottom]) => self.relocate(stack, thing, target, bottom),
            (ROW_OF, &[table, total]) => self.row_unhooked(table, total),
            (DECIDER, &[player]) => Ok(player),
            (SEES, &[viewer, thing]) if thing.is_thing() => {
                Ok(Value::truth(sees(self.viewers_by_place(thing)?, self.seat_of(viewer)?)))
            }
            _ => Err(Exit::Unsure),
        }
    }

    pub(super) fn real_with(&mut self, stack: &mut [Value], event: usize, arguments: Value) -> Flow {
        self.real_body(stack, event, &self.unpacked(arguments)?)
    }

    /// The gathered listeners, by timing.
    fn chain_from(&mut self, mark: usize, event: usize, arguments: Value, batch: usize) -> Flow<Chain> {
        let program = self.program;
        let mut lists = [Value::EMPTY; 3];
        let present = self.listeners[mark..].iter().fold(0, |mask, it| mask | 1 << program.hooks[it.hook].timing as u8);
        for (list, timing) in lists.iter_mut().zip([Timing::Instead, Timing::Before, Timing::After]) {
            if present >> timing as u8 & 1 == 1 {
                *list = self.in_acting_order(mark, timing)?;
            }
        }
        let [instead, before, after] = lists;
        self.listeners.truncate(mark);
        Ok(Chain { event, arguments, instead, before, after, batch })
    }

    pub fn fire(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        let entry = &self.program.events[event];
        if let Some(hooks) = entry.hooks.filter(|&it| self.may_have_listeners(it)) {
            let mark = self.gather(stack, hooks, arguments)?;
            if self.listeners.len() > mark {
                self.toil(WORK_OF_RUNNING_HOOKS)?;
                self.remember_owners(mark)?;
                let arguments = self.heap.list(arguments)?;
                let chain = self.chain_from(mark, event, arguments, 0)?;
                return self.next_instead(stack, chain);
            }
        }
        if entry.is_tracked {
            let arguments = self.heap.list(arguments)?;
            return self.with_hooks(stack, Value::EMPTY, Hearing::of(event, arguments, Value::EMPTY));
        }
        self.game.counts.turns += entry.is_turn as u64;
        self.real_body(stack, event, arguments)
    }

    /// Several runs of an event as one: all listeners are fixed first, and all `after` hooks come last.
    pub(super) fn fire_together(&mut self, stack: &mut [Value], event: usize, each: Value) -> Flow {
        self.game.postponed.push(Value::NONE);
        self.toil(each.size() * (WORK_OF_RUNNING_HOOKS + each.size()))?;
        let (batch, hooks) = (self.game.postponed.len(), self.program.events[event].hooks);
        let chains = self.changed(each, |machine, arguments| {
            let mark = hooks
                .map_or(Ok(machine.listeners.len()), |it| machine.gather(stack, it, &machine.unpacked(arguments)?))?;
            machine.remember_owners(mark)?;
            let chain = machine.chain_from(mark, event, arguments, batch)?;
            machine.packed(chain)
        })?;
        self.run_batch(stack, chains, batch)
    }

    pub(super) fn run_batch(&mut self, stack: &mut [Value], mut chains: Value, batch: usize) -> Flow {
        while chains.size() > 0 {
            let chain = self.chain(self.heap.at(chains, 0))?;
            chains = chains.rest();
            if self.next_instead(stack, chain)? == Value::PAUSE {
                return self.suspend(Frame::Batch { chains, batch });
            }
        }
        let waiting = self.heap.list(self.game.postponed.get(batch..).unwrap_or_default())?;
        self.game.postponed.truncate(batch - 1);
        // A batch that a `stop` cut short may have left its own among them.
        let waiting = self.filtered(waiting, |machine, it| Ok(!it.is_none() && machine.chain(it)?.batch == batch))?;
        self.run_postponed(stack, waiting)
    }

    pub(super) fn run_postponed(&mut self, stack: &mut [Value], mut chains: Value) -> Flow {
        while chains.size() > 0 {
            let chain = self.chain(self.heap.at(chains, 0))?;
            chains = chains.rest();
            if self.run_all(stack, Hearing::of(chain.event, chain.arguments, chain.after), Value::NONE)? == Value::PAUSE
            {
                return self.suspend(Frame::Postponed { chains });
            }
        }
        Ok(Value::NONE)
    }

    pub(super) fn proceed(&mut self, stack: &mut [Value], chain: Value, changes: Value) -> Flow {
        let mut chain = self.chain(chain)?;
        self.spend(1)?;
        if changes.size() > 0 {
            chain = self.redirected(stack, chain, changes)?;
        }
        self.next_instead(stack, chain)
    }

    /// With new arguments. A thing that becomes one brings the hooks in which it names itself.
    fn redirected(&mut self, stack: &mut [Value], chain: Chain, changes: Value) -> Flow<Chain> {
        let (hooks, mark) = (self.program.events[chain.event].hooks.ok_or(Exit::Unsure)?, self.listeners.len());
        let mut arguments = self.unpacked(chain.arguments)?;
        [chain.instead, chain.before, chain.after].into_iter().for_each(|it| self.push_listeners(it));
        for place in (0..changes.size()).step_by(2) {
            let (position, value, known) =
                (self.heap.at(changes, place).index(), self.heap.at(changes, place + 1), self.listeners.len());
            if std::mem::replace(&mut arguments[position], value) != value {
                self.gather_named(stack, hooks, position, value)?;
                let mut joining = self.listeners.split_off(known);
                joining.retain(|new| !self.listeners[mark..].iter().any(|it| it.is(*new)));
                self.listeners.extend(joining);
                self.remember_owners(known)?;
            }
        }
        let arguments = self.heap.list(&arguments)?;
        self.chain_from(mark, chain.event, arguments, chain.batch)
    }

    fn next_instead(&mut self, stack: &mut [Value], chain: Chain) -> Flow {
        let pending =
            self.first_applying(stack, Hearing::of(chain.event, chain.arguments, chain.instead), Value::NONE)?;
        if pending == Value::PAUSE {
            let chain = self.packed(chain)?;
            return self.suspend(Frame::InsteadChosen { chain });
        }
        if pending.size() > 0 {
            return self.run_instead(stack, chain, pending);
        }
        if chain.batch > 0 {
            let packed = self.packed(chain)?;
            self.game.postponed.push(packed);
        }
        let after = if chain.batch > 0 { Value::EMPTY } else { chain.after };
        self.with_hooks(stack, chain.before, Hearing::of(chain.event, chain.arguments, after))
    }

    fn run_instead(&mut self, stack: &mut [Value], chain: Chain, pending: Value) -> Flow {
        let rest = self.packed(Chain { instead: after_the_first(pending), ..chain })?;
        self.run_hook(stack, Hearing::of(chain.event, chain.arguments, pending), rest)
    }

    pub(super) fn instead_chosen(&mut self, stack: &mut [Value], chain: Value, choice: Value) -> Flow {
        self.run_instead(stack, self.chain(chain)?, self.heap.at(choice, 2))
    }

    fn hears(&mut self, stack: &mut [Value], listener: Listener, hearing: Hearing, result: Value) -> Flow<bool> {
        self.applies(stack, listener, hearing.event, hearing.arguments, result, hearing.expired)
    }

    /// The pending hooks, from the first that applies. Pauses if a player may choose between several.
    #[inline]
    fn first_applying(&mut self, stack: &mut [Value], mut hearing: Hearing, result: Value) -> Flow {
        while hearing.pending.size() > 0 {
            self.toil(hearing.pending.size())?;
            if self.hears(stack, self.listener(hearing.pending, 0), hearing, result)? {
                let ways = &self.program.ways;
                return if ways.owners_order_hooks || ways.affected_chooses {
                    self.ordered(stack, hearing, result)
                } else {
                    Ok(hearing.pending)
                };
            }
            hearing.pending = after_the_first(hearing.pending);
        }
        Ok(Value::EMPTY)
    }

    fn ordered(&mut self, stack: &mut [Value], hearing: Hearing, result: Value) -> Flow {
        let (ways, pending) = (&self.program.ways, self.listeners_in(hearing.pending));
        let first = pending[0];
        self.toil(80 * pending.len())?;
        if ways.affected_chooses
            && self.program.hooks[first.hook].timing == Timing::Instead
            && let Some(player) = self.affected(hearing)?
        {
            let (mut rivals, mut owners) = (Vec::new(), Vec::new());
            for &it in pending.iter().filter(|it| !it.holder.is_none()) {
                if sees(self.viewers(stack, it.holder)?, self.seat_of(player)?)
                    && self.hears(stack, it, hearing, result)?
                {
                    rivals.push(it);
                    owners.push(self.owner_of(it)?);
                }
            }
            if rivals.first().is_some_and(|it| it.is(first)) && owners.iter().any(|&it| it != owners[0]) {
                return self.ask_order(stack, player, &rivals, &pending);
            }
        }
        let (player, mut rivals) = (self.owner_of(first)?, Vec::new());
        for &it in pending.iter().filter(|_| ways.owners_order_hooks && !player.is_none()) {
            if self.level_of(it) == self.level_of(first)
                && self.owner_of(it)? == player
                && self.hears(stack, it, hearing, result)?
            {
                rivals.push(it);
            }
        }
        if rivals.len() > 1 { self.ask_order(stack, player, &rivals, &pending) } else { Ok(hearing.pending) }
    }

    /// The first of the event's arguments that is a player, or else the owner of the first that has one.
    fn affected(&mut self, hearing: Hearing) -> Flow<Option<Value>> {
        let mut things = self.unpacked(self.own_arguments(hearing.event, hearing.arguments))?;
        things.retain(|it| self.exists(*it));
        things.sort_by_key(|&it| !self.is_player(it));
        things.into_iter().map(|it| self.owner(it)).find(|it| *it != Ok(Value::NONE)).transpose()
    }

    fn ask_order(&mut self, stack: &mut [Value], player: Value, rivals: &[Listener], pending: &[Listener]) -> Flow {
        let mut choices = Vec::new();
        for &first in rivals {
            self.toil(pending.len())?;
            let order = std::iter::once(&first).chain(pending.iter().filter(|it| !it.is(first)));
            let order = self.heap.list(&order.flat_map(|it| it.cells()).collect::<Vec<_>>())?;
            self.written_down(stack, first.holder)?;
            choices.push(self.heap.make(Record::Order, &[first.holder, Value::number(first.hook), order])?);
        }
        let (seat, choices) = (self.decider(stack, player)?, self.heap.list(&choices)?);
        self.pose(stack, ORDERING, seat, Value::NONE, choices)
    }

    /// Runs the first of the pending hooks.
    fn run_hook(&mut self, stack: &mut [Value], hearing: Hearing, extra: Value) -> Flow {
        let (Listener { hook, holder, kept }, busy) = (self.listener(hearing.pending, 0), self.game.busy.len());
        let body = self.program.hooks[hook].body.ok_or(Exit::Unsure)?;
        self.note_hook(hook);
        let arguments = self.own_arguments(hearing.event, hearing.arguments);
        self.game.busy.push(Busy { hook, holder, event: Some(hearing.event), arguments });
        let result = self.call(stack, body, &[holder, kept, hearing.arguments, extra])?;
        if result == Value::PAUSE {
            return self.suspend(Frame::RestoreBusy(busy));
        }
        self.game.busy.truncate(busy);
        Ok(result)
    }

    /// Runs `before` or `after` hooks, each of which is given the result and gives it back.
    pub(super) fn run_all(&mut self, stack: &mut [Value], mut hearing: Hearing, mut result: Value) -> Flow {
        loop {
            match self.first_applying(stack, hearing, result)? {
                Value::PAUSE => return self.suspend(Frame::HookChosen { hearing, result }),
                Value::EMPTY => return Ok(result),
                pending => hearing.pending = pending,
            }
            result = self.run_hook(stack, hearing, result)?;
            hearing.pending = after_the_first(hearing.pending);
            if result == Value::PAUSE {
                return self.suspend(Frame::RunAll(hearing));
            }
        }
    }

    pub(super) fn hook_chosen(
        &mut self,
        stack: &mut [Value],
        mut hearing: Hearing,
        result: Value,
        choice: Value,
    ) -> Flow {
        hearing.pending = self.heap.at(choice, 2);
        let result = self.run_hook(stack, hearing, result)?;
        hearing.pending = after_the_first(hearing.pending);
        if result == Value::PAUSE { self.suspend(Frame::RunAll(hearing)) } else { self.run_all(stack, hearing, result) }
    }

    /// The event's own body, between its `before` and `after` hooks.
    fn with_hooks(&mut self, stack: &mut [Value], before: Value, after: Hearing) -> Flow {
        let (Hearing { event, arguments, .. }, level, active) = (after, self.game.running.len(), self.game.active);
        if self.program.events[event].is_tracked {
            self.begin(stack, event, arguments)?;
        }
        self.game.counts.turns += self.program.events[event].is_turn as u64;
        let heard = if before.size() > 0 {
            self.run_all(stack, Hearing { pending: before, ..after }, Value::NONE)
        } else {
            Ok(Value::NONE)
        };
        let result = match heard {
            Ok(Value::PAUSE) => self.suspend(Frame::Body { event, arguments }),
            Ok(_) => self.real_with(stack, event, arguments),
            exit => exit,
        };
        match result {
            Ok(Value::PAUSE) => self.suspend(Frame::Conclude { after, level, active }),
            Err(Exit::Stop) => self.conclude(stack, after, level, active, Value::STOPPED),
            result => self.conclude(stack, after, level, active, result?),
        }
    }

    /// `level` is the run's place among those under way, and `active` the player to put back after it.
    pub(super) fn conclude(
        &mut self,
        stack: &mut [Value],
        mut after: Hearing,
        level: usize,
        active: Value,
        mut result: Value,
    ) -> Flow {
        let event = &self.program.events[after.event];
        if result == Value::STOPPED {
            if !event.is_tracked || self.stop_level != level {
                return Err(Exit::Stop);
            }
            // Whatever was left may have changed the active player.
            self.game.active =
                event.active.map_or(Ok(active), |it| self.call(stack, it, &self.unpacked(after.arguments)?))?;
            result = Value::NONE;
        }
        if event.is_tracked {
            if let Some(hooks) = event.hooks.filter(|&it| self.game.listening[it].size() > 0) {
                after.pending = self.with_latecomers(hooks, level, after.pending)?;
            }
            after.expired = self.end(stack)?;
        }
        if after.pending.size() > 0 {
            result = self.run_all(stack, after, result)?;
        }
        if event.is_tracked && event.active.is_some() {
            if result == Value::PAUSE {
                return self.suspend(Frame::RestoreActive(active));
            }
            self.game.active = active;
        }
        Ok(result)
    }

    /// An effect that ends with a run hears its `after`, even if it began during that run.
    fn with_latecomers(&mut self, hooks: usize, level: usize, after: Value) -> Flow {
        let (listening, mark) = (self.game.listening[hooks], self.listeners.len());
        self.toil(listening.size() * (10 + after.size() + self.game.effects.len() / 8))?;
        self.push_listeners(after);
        let known = self.listeners.len();
        for place in 0..listening.size() / Listener::CELLS {
            let listener = self.listener(listening, place);
            let ends_here = self.game.effects.iter().any(|it| it.effect == listener.holder && it.run == Some(level));
            if ends_here && !self.listeners[mark..known].iter().any(|it| it.is(listener)) {
                self.listeners.push(listener);
            }
        }
        let after = if self.listeners.len() > known { self.in_acting_order(mark, Timing::After)? } else { after };
        self.listeners.truncate(mark);
        Ok(after)
    }
}
