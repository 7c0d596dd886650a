//! Which actions of a menu are legal, with which arguments. Nothing here changes the game.
//!
//! `known` is what every function of an action takes: `this`, `player`, the holder, its kept locals and the menu's
//! arguments, and then the parameters that are picked so far.

use super::listeners::Listener;
use super::lists::listed;
use super::machine::{Arguments, Machine};
use crate::document::Timing;
use crate::exit::{Exit, Flow};
use crate::program::{ACTION_HEADER, Action, Holders, Level, Parameter, Timings, cell};
use crate::value::{Record, Value};

/// One offer of a menu to a player.
#[derive(Clone, Copy)]
pub struct Offering {
    pub menu: usize,
    pub player: Value,
    pub arguments: Value,
    /// The `cannot`, `must` and `may` that apply to the whole menu.
    pub rulings: Value,
    /// Some legal action is a `must`, so only those count.
    pub is_forced: bool,
}

/// An action, with the thing or effect that holds it and that effect's locals.
#[derive(Clone, Copy)]
struct InForce {
    action: usize,
    holder: Value,
    kept: Value,
}

pub fn event_arguments(action: &Action, known: &Arguments) -> Arguments {
    let (header, picks) = known.split_at(ACTION_HEADER);
    header.iter().copied().chain(action.layout.iter().filter_map(|&place| picks.get(place).copied())).collect()
}

impl<'p> Machine<'p> {
    /// The action that a menu's option stands for, with its header.
    pub fn header(&self, offering: &Offering, choice: Value) -> (&'p Action, Arguments) {
        let [action, holder, kept] = self.heap.parts(choice);
        self.header_of(offering, InForce { action: action.index(), holder, kept })
    }

    #[inline(always)]
    fn header_of(&self, offering: &Offering, entry: InForce) -> (&'p Action, Arguments) {
        let (action, mut header) = (&self.program.actions[entry.action], Arguments::new());
        for value in [action.thing, offering.player, entry.holder, entry.kept, offering.arguments] {
            header.push(value);
        }
        (action, header)
    }

    fn rulings(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow {
        let Some(hooks) = self.program.events[event].permissions else { return Ok(Value::EMPTY) };
        let (mark, found) = (self.gather(stack, hooks, arguments)?, self.scratch.len());
        if self.listeners.len() == mark {
            return Ok(Value::EMPTY);
        }
        let arguments = self.heap.list(arguments)?;
        for place in mark..self.listeners.len() {
            let listener = self.listeners[place];
            if self.applies(stack, listener, event, arguments, Value::NONE, Value::EMPTY)? {
                self.scratch.extend(listener.cells());
                self.note_hook(listener.hook);
            }
        }
        self.listeners.truncate(mark);
        self.gathered_list(found)
    }

    fn ruling_hooks(&self, rulings: [Value; 2]) -> impl Iterator<Item = &'p crate::program::Hook> {
        rulings
            .into_iter()
            .flat_map(|it| self.heap.items(it).iter().step_by(Listener::CELLS))
            .map(|it| &self.program.hooks[it.index()])
    }

    /// The permissions that might bear on an action, whatever its parameters turn out to be.
    #[inline(always)]
    fn open_timings(&mut self, stack: &mut [Value], action: &Action, header: &[Value]) -> Flow<Timings> {
        match action.permissions {
            Some(hooks) if self.may_have_listeners(hooks) => self.gated_timings(stack, hooks, header),
            _ => Ok(Timings::default()),
        }
    }

    fn gated_timings(&mut self, stack: &mut [Value], hooks: usize, header: &[Value]) -> Flow<Timings> {
        let (program, mut timings) = (self.program, Timings::default());
        if !program.hook_sets[hooks].self_positions.is_empty() {
            return Ok(program.hook_sets[hooks].timings);
        }
        let (mark, header) = (self.gather(stack, hooks, header)?, self.heap.list(header)?);
        for place in mark..self.listeners.len() {
            let Listener { hook, holder, kept } = self.listeners[place];
            if program.hooks[hook]
                .gate
                .map_or(Ok(Value::TRUE), |gate| self.call(stack, gate, &[holder, kept, header, Value::NONE]))?
                .holds()
            {
                timings.add(program.hooks[hook].timing);
            }
        }
        self.listeners.truncate(mark);
        Ok(timings)
    }

    #[inline(always)]
    pub(super) fn all_hold(&mut self, stack: &mut [Value], tests: &[usize], known: &[Value]) -> Flow<bool> {
        for &test in tests {
            if !self.call(stack, test, known)?.holds() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A parameter's list, less what the requirements at its depth refuse.
    pub(super) fn candidates(
        &mut self,
        stack: &mut [Value],
        parameter: &Parameter,
        is_strict: bool,
        known: &mut Arguments,
    ) -> Flow {
        let mut values = listed(self.call(stack, parameter.source, known)?)?;
        self.spend(values.size())?;
        for &test in if is_strict { &parameter.strict_tests } else { &parameter.tests } {
            values = self.filtered(values, |machine, it| {
                with(known, it, |known| Ok(machine.call(stack, test, known)?.holds()))
            })?;
        }
        Ok(values)
    }

    fn any_of(
        &mut self,
        list: Value,
        known: &mut Arguments,
        mut test: impl FnMut(&mut Self, &mut Arguments) -> Flow<bool>,
    ) -> Flow<bool> {
        for place in 0..list.size() {
            if with(known, self.heap.at(list, place), |known| test(self, known))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where requirements alone decide: whether the other parameters can be given.
    fn has_arguments(&mut self, stack: &mut [Value], action: &Action, known: &mut Arguments) -> Flow<bool> {
        let Some(parameter) = action.parameters.get(known.len() - ACTION_HEADER) else { return Ok(true) };
        let candidates = self.candidates(stack, parameter, true, known)?;
        self.spend(candidates.size())?;
        if candidates.size() == 0 || known.len() + 1 == ACTION_HEADER + action.parameters.len() {
            return Ok(candidates.size() > 0);
        }
        self.any_of(candidates, known, |machine, known| machine.has_arguments(stack, action, known))
    }

    /// Where permissions have a say: whether the picks can be the start of a legal use.
    fn completes(
        &mut self,
        stack: &mut [Value],
        offering: &Offering,
        action: &Action,
        known: &mut Arguments,
    ) -> Flow<bool> {
        if let Some(parameter) = action.parameters.get(known.len() - ACTION_HEADER) {
            let candidates = self.candidates(stack, parameter, false, known)?;
            self.spend(candidates.size())?;
            return self.any_of(candidates, known, |machine, known| machine.completes(stack, offering, action, known));
        }
        let rulings = [offering.rulings, self.rulings(stack, action.event, &event_arguments(action, known))?];
        // The most specific level has the last word; there, the strongest.
        let verdict = self.ruling_hooks(rulings).filter(|it| it.lifts.is_empty()).map(|it| (it.level, it.timing)).min();
        let verdict = verdict.map_or(Timing::May, |it| it.1);
        if verdict == Timing::Cannot || (offering.is_forced && verdict != Timing::Must) {
            return Ok(false);
        }
        for requirement in &action.liftable {
            let is_lifted = self.ruling_hooks(rulings).any(|it| it.lifts.contains(&requirement.name));
            if !is_lifted
                && !self.call(stack, requirement.holds, &known[..ACTION_HEADER + requirement.choices])?.holds()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn is_legal(
        &mut self,
        stack: &mut [Value],
        offering: &Offering,
        action: &Action,
        header: &mut Arguments,
        timings: Timings,
    ) -> Flow<bool> {
        self.leaving_nothing(stack, |it, stack| {
            if timings.is_empty() && offering.rulings.size() == 0 {
                return Ok(it.all_hold(stack, &action.strict_gate, header)? && it.has_arguments(stack, action, header)?);
            }
            Ok(it.all_hold(stack, &action.gate, header)? && it.completes(stack, offering, action, header)?)
        })
    }

    /// What the next parameter can be.
    pub fn next_picks(
        &mut self,
        stack: &mut [Value],
        offering: &Offering,
        action: &Action,
        known: &mut Arguments,
    ) -> Flow {
        let parameter = &action.parameters[known.len() - ACTION_HEADER];
        let is_plain = offering.rulings.size() == 0
            && !offering.is_forced
            && self.open_timings(stack, action, &known[..ACTION_HEADER])?.is_empty();
        let candidates = self.candidates(stack, parameter, is_plain, known)?;
        self.filtered(candidates, |machine, it| {
            with(known, it, |known| {
                if is_plain {
                    machine.has_arguments(stack, action, known)
                } else {
                    machine.completes(stack, offering, action, known)
                }
            })
        })
    }

    /// Shows each action in force to `look`, until that gives true.
    fn find_in_force(
        &mut self,
        stack: &mut [Value],
        menu: usize,
        mut look: impl FnMut(&mut Self, &mut [Value], InForce) -> Flow<bool>,
    ) -> Flow<bool> {
        let (program, mut is_found) = (self.program, false);
        self.toil(100 * program.events[menu].actions.len())?;
        for &action in &program.events[menu].actions {
            match program.actions[action].holders {
                Holders::Nobody => {
                    is_found =
                        is_found || look(self, stack, InForce { action, holder: Value::NONE, kept: Value::EMPTY })?
                }
                Holders::Effect(origin) => {
                    self.toil(10 * self.game.effects.len())?;
                    for place in 0..self.game.effects.len() {
                        let super::state::Lasting { effect: holder, kept, .. } = self.game.effects[place];
                        is_found = is_found
                            || (self.cell(holder, cell::ORIGIN).index() == origin
                                && look(self, stack, InForce { action, holder, kept })?);
                    }
                }
                // Python tests all that is in play first, so this goes on after a find.
                holders => {
                    let things = self.in_play(stack, holders)?;
                    for place in 0..things.size() {
                        is_found = is_found
                            || look(
                                self,
                                stack,
                                InForce { action, holder: self.heap.at(things, place), kept: Value::EMPTY },
                            )?;
                    }
                }
            }
        }
        Ok(is_found)
    }

    fn offering(&mut self, stack: &mut [Value], menu: usize, player: Value, arguments: Value) -> Flow<Offering> {
        let mut rulings = Value::EMPTY;
        if self.program.events[menu].permissions.is_some() {
            let mut given = self.unpacked(arguments)?;
            given.try_insert(0, player).map_err(|_| Exit::Unsure)?;
            rulings = self.rulings(stack, menu, &given)?;
        }
        Ok(Offering { menu, player, arguments, rulings, is_forced: false })
    }

    /// The options that are legal. With `only`, other actions are looked at only as far as they could remove that one.
    pub fn legal_actions(
        &mut self,
        stack: &mut [Value],
        menu: usize,
        player: Value,
        arguments: Value,
        only: Value,
    ) -> Flow<(Offering, Value)> {
        let mut offering = self.offering(stack, menu, player, arguments)?;
        let (free, forced, mark) = (offering, Offering { is_forced: true, ..offering }, self.scratch.len());
        self.find_in_force(stack, menu, |machine, stack, entry| {
            let (action, mut header) = machine.header_of(&free, entry);
            let timings = machine.open_timings(stack, action, &header)?;
            let is_a_must = (free.rulings.size() > 0 || timings.has(Timing::Must))
                && machine.is_legal(stack, &forced, action, &mut header, timings)?;
            if is_a_must && !std::mem::replace(&mut offering.is_forced, true) {
                machine.scratch.truncate(mark);
            }
            let is_wanted = !offering.is_forced && (only.is_none() || only == action.thing);
            if is_a_must || (is_wanted && machine.is_legal(stack, &free, action, &mut header, timings)?) {
                let cells = [Value::number(entry.action), entry.holder, entry.kept];
                let choice = if action.level == Level::Top {
                    action.choice
                } else {
                    machine.heap.make(Record::Action, &cells)?
                };
                machine.scratch.push(choice);
            }
            Ok(false)
        })?;
        Ok((offering, self.gathered_list(mark)?))
    }

    pub(super) fn offers_anything(
        &mut self,
        stack: &mut [Value],
        menu: usize,
        player: Value,
        arguments: Value,
    ) -> Flow<bool> {
        let offering = self.offering(stack, menu, player, arguments)?;
        self.find_in_force(stack, menu, |machine, stack, entry| {
            let (action, mut header) = machine.header_of(&offering, entry);
            let timings = machine.open_timings(stack, action, &header)?;
            machine.is_legal(stack, &offering, action, &mut header, timings)
        })
    }

    /// Whether an action is on offer. `wanted` holds arguments by their place; at -1, the holder.
    pub(super) fn offers(
        &mut self,
        stack: &mut [Value],
        menu: usize,
        player: Value,
        arguments: Value,
        thing: Value,
        wanted: Value,
    ) -> Flow {
        if thing.is_none() {
            return self.offers_anything(stack, menu, player, arguments).map(Value::truth);
        }
        let (offering, legal) = self.legal_actions(stack, menu, player, arguments, thing)?;
        for place in 0..legal.size() {
            let (action, mut known) = self.header(&offering, self.heap.at(legal, place));
            if action.thing == thing
                && self.is_as_wanted(wanted, -1, known[2])?
                && self.reaches(stack, &offering, action, &mut known, wanted)?
            {
                return Ok(Value::TRUE);
            }
        }
        Ok(Value::FALSE)
    }

    fn is_as_wanted(&mut self, wanted: Value, place: i32, value: Value) -> Flow<bool> {
        self.key_place(wanted, Value::int(place))?
            .map_or(Ok(true), |it| self.stands_for(self.heap.at(wanted, it + 1), value))
    }

    fn reaches(
        &mut self,
        stack: &mut [Value],
        offering: &Offering,
        action: &Action,
        known: &mut Arguments,
        wanted: Value,
    ) -> Flow<bool> {
        let place = (known.len() - ACTION_HEADER) as i32;
        if self.heap.items(wanted).iter().step_by(2).all(|it| it.as_int() < Some(place)) {
            return Ok(true);
        }
        let picks = self.next_picks(stack, offering, action, known)?;
        self.any_of(picks, known, |machine, known| {
            Ok(machine.is_as_wanted(wanted, place, known[known.len() - 1])?
                && machine.reaches(stack, offering, action, known, wanted)?)
        })
    }
}

/// Does something with one more parameter picked.
#[inline(always)]
pub fn with<T>(known: &mut Arguments, pick: Value, work: impl FnOnce(&mut Arguments) -> Flow<T>) -> Flow<T> {
    known.push(pick);
    let result = work(known);
    known.pop();
    result
}
