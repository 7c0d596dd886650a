//! What depends on a rule starting or ending: lasting effects, `until` fields, `once per` and `stop`.

use super::listeners::Listener;
use super::lists::listed;
use super::machine::Machine;
use super::state::{Lasting, Run};
use crate::document::Sort;
use crate::exit::{Exit, Flow, sure};
use crate::value::{Record, Value};

impl Machine<'_> {
    fn matches(&self, pattern: Value, arguments: Value) -> Flow<bool> {
        self.effort.add(pattern.size())?;
        self.heap.items(pattern).iter().try_fold(true, |all, &test| {
            let &[position, wanted] = self.heap.items(listed(test)?) else { return Err(Exit::Unsure) };
            Ok(all && self.equal(self.heap.items(arguments)[position.index()], wanted)?)
        })
    }

    pub(super) fn start_effect(
        &mut self,
        stack: &mut [Value],
        origin: usize,
        label: Value,
        owner: Value,
        kept: Value,
    ) -> Flow {
        let effect = self.create(stack, origin, label, Value::record(Record::Map, 0, 0))?;
        self.spend(self.game.effects.len() >> 2)?;
        self.toil(2 * self.game.effects.len())?;
        self.game.effects.push(Lasting {
            effect,
            event: None,
            at_start: false,
            pattern: Value::EMPTY,
            kept: listed(kept)?,
            run: None,
        });
        for &(hooks, hook) in &self.program.origins[origin].effect_hooks {
            self.game.listening[hooks] =
                self.heap.appended(self.game.listening[hooks], &Listener { hook, holder: effect, kept }.cells())?;
        }
        self.set_owner(effect, owner).map(|()| effect)
    }

    /// For a thing that has just been destroyed.
    pub(super) fn end_effect(&mut self, effect: Value) -> Flow<()> {
        self.game.effects.retain(|it| it.effect != effect);
        for &(hooks, _) in &self.origin(effect).effect_hooks {
            let (listening, start) = (self.game.listening[hooks], self.heap.mark());
            for place in 0..listening.size() / Listener::CELLS {
                let listener = self.listener(listening, place);
                self.heap.cells.extend((listener.holder != effect).then(|| listener.cells()).into_iter().flatten());
            }
            self.game.listening[hooks] = self.heap.since(Record::List, start)?;
        }
        Ok(())
    }

    /// Gives an effect its end: that of the innermost matching run, or else of the next one.
    pub(super) fn keep(&mut self, effect: Value, event: Option<usize>, at_start: bool, pattern: Value) -> Flow {
        self.toil(self.game.effects.len() + 10 * self.game.running.len())?;
        let mut run = None;
        for (level, it) in self.game.running.iter().enumerate().filter(|it| Some(it.1.event) == event && !at_start) {
            run = if self.matches(pattern, it.arguments)? { Some(level) } else { run };
        }
        let lasting = self.game.effects.iter_mut().rfind(|it| it.effect == effect).ok_or(Exit::Fault)?;
        *lasting = Lasting { event, at_start, pattern, run, ..*lasting };
        Ok(effect)
    }

    fn reset(&mut self, stack: &mut [Value], group: usize) -> Flow<()> {
        let program = self.program;
        for &state in &program.state_resets[group] {
            self.game.cells[state] = self.first.cells[state];
        }
        self.toil(10 * (program.state_resets[group].len() + program.fields.len() / 8 + self.game.counts.touched))?;
        for place in 0..self.game.touched[group].len() {
            let (thing, field) = self.game.touched[group][place];
            let (offset, origin) = (program.fields[field].offset, self.origin(thing));
            if self.exists(thing) {
                sure(program.fields[field].kinds.hold(thing))?;
                let first = match origin.formulas.iter().find(|it| it.0 == field) {
                    _ if !program.is_made_in_play(thing) => self.first.cells[thing.row() + offset],
                    Some(&(_, function)) => self.call(stack, function, &[thing])?,
                    None => origin.cells[offset],
                };
                self.set_field(thing, field, first);
            }
        }
        self.game.counts.touched -= self.game.touched[group].len();
        self.game.touched[group].clear();
        Ok(())
    }

    pub(super) fn begin(&mut self, stack: &mut [Value], index: usize, arguments: Value) -> Flow<()> {
        let (event, level) = (&self.program.events[index], self.game.running.len());
        if let Some(label) = event.label.filter(|_| event.sort == Sort::Phase) {
            self.call(stack, label, &self.unpacked(arguments)?)?;
        }
        let used = event.period.map_or(Value::EMPTY, |period| self.game.used[period]);
        self.game.running.push(Run {
            event: index,
            arguments,
            active: self.game.active,
            busy: self.game.busy.len(),
            used,
        });
        if let Some(active) = event.active {
            self.game.active = self.call(stack, active, &self.unpacked(arguments)?)?;
        }
        self.game.counts.entries += 1;
        event.period.inspect(|&period| self.game.used[period] = Value::EMPTY);
        event.resets_at_start.map_or(Ok(()), |group| self.reset(stack, group))?;
        self.toil(10 * (30 + self.game.effects.len()))?;
        let mut place = 0;
        while let Some(&lasting) = self.game.effects.get(place) {
            place += 1;
            if lasting.event == Some(index) && lasting.run.is_none() && self.matches(lasting.pattern, arguments)? {
                self.toil(self.game.effects.len())?;
                self.game.effects[place - 1].run = Some(level);
                if lasting.at_start {
                    self.destroy_one(lasting.effect)?;
                    place -= 1;
                }
            }
        }
        Ok(())
    }

    /// Ends the innermost run, and gives the effects that end with it.
    pub(super) fn end(&mut self, stack: &mut [Value]) -> Flow {
        let run = self.game.running.pop().ok_or(Exit::Unsure)?;
        let (event, level) = (&self.program.events[run.event], self.game.running.len());
        if let Some(period) = event.period {
            self.game.used[period] = if self.is_running(run.event) { run.used } else { Value::EMPTY };
        }
        event.resets_at_end.map_or(Ok(()), |group| self.reset(stack, group))?;
        let start = self.heap.mark();
        self.heap.cells.extend(self.game.effects.iter().filter(|it| it.run == Some(level)).map(|it| it.effect));
        let expired = self.heap.since(Record::List, start)?;
        self.destroy(expired).map(|()| expired)
    }

    pub fn is_running(&self, event: usize) -> bool {
        self.game.running.iter().any(|run| run.event == event)
    }

    pub(super) fn stop(&mut self, stack: &mut [Value], event: usize) -> Flow {
        let level = self.game.running.iter().rposition(|run| run.event == event).ok_or(Exit::Fault)?;
        while self.game.running.len() > level + 1 {
            self.end(stack)?;
        }
        self.game.busy.truncate(self.game.running[level].busy);
        self.stop_level = level;
        Err(Exit::Stop)
    }

    pub(super) fn mark_used(&mut self, stack: &mut [Value], event: usize, arguments: &[Value]) -> Flow<()> {
        for &(period, key) in &self.program.events[event].once {
            self.toil(4 * self.game.used[period].size())?;
            let key = self.call(stack, key, arguments)?;
            self.game.used[period] = self.heap.appended(self.game.used[period], &[key])?;
        }
        Ok(())
    }
}
