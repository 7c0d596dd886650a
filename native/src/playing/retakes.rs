//! Redraws the secrets that are values, by playing the game again with others. `retakes.py` says how.

use std::collections::BTreeSet;

use super::observations::{Answer, Observer, Unknown};
use super::pools::Pools;
use super::watch::Watch;
use crate::exit::{Exit, Flow};
use crate::random::Random;
use crate::runtime::decisions::Decision;
use crate::runtime::machine::Machine;
use crate::runtime::secrets::sees;
use crate::runtime::state::State;
use crate::value::Value;

pub const LAG: usize = 8;
const LARGE: usize = 500;
const TRIES_OF_A_DRAW: usize = 12;
const TRIES_OF_AN_ANSWER: usize = 24;
const MOST_OPEN_CHANGES: usize = 16;
const STEPS_FOR_A_REPAIR: i64 = 2000;

#[derive(Clone)]
enum Outcome {
    Option(usize),
    Draws(Vec<(u64, u64)>),
}

#[derive(Clone)]
struct Change {
    unknown: Unknown,
    outcome: Outcome,
    before: Shared,
}

/// A game that is kept as it is, and may be kept in several places.
type Shared = std::sync::Arc<std::sync::Mutex<State>>;

fn shared(game: State) -> Shared {
    Shared::new(game.into())
}

fn opened<T>(game: &Shared, look: impl FnOnce(&mut State) -> T) -> T {
    look(&mut game.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

#[derive(Clone)]
struct World {
    generator: Random,
    /// None while it is the real one.
    game: Option<Shared>,
    changes: Vec<Change>,
}

pub struct Retakes {
    seat: usize,
    truth: Shared,
    /// What the seat met in each step. The first is the start of the game.
    observed: Vec<u64>,
    worlds: Vec<World>,
    budget: i64,
    /// The lines of the secrets that had to be left as they really are.
    pub kept: BTreeSet<u32>,
}

type Answers<'a> = &'a [(usize, Answer)];

/// A rule error in a world only shows that it does not fit.
fn or_unfit(result: Flow<bool>) -> Flow<bool> {
    result.or_else(|exit| if exit.is_rule_error() { Ok(false) } else { Err(exit) })
}

fn open_decision(game: &State, seat: usize) -> Option<Decision> {
    game.sealed.iter().filter_map(|it| it.decision).find(|it| it.seat == seat).or(game.decision)
}

impl Machine<'_> {
    /// Answers the open decision of a seat as it was answered in the real game. False if that cannot be done.
    pub fn give_again(&mut self, seat: usize, answer: Answer, instead: Option<usize>) -> Flow<bool> {
        let Some(decision) = open_decision(&self.game, seat) else { return Ok(false) };
        let values = self.heap.items(decision.values);
        let value = match (instead, answer) {
            (Some(index), _) => values.get(index).copied(),
            (_, Answer::Point(x, y)) => Some(self.point_at(x, y)?),
            (_, Answer::Back) => {
                let has_an_item = self.game.question_of(&decision).is_some_and(|it| it.picked.size() > 0);
                (has_an_item || self.game.picking().is_some_and(|it| it.can_go_back())).then_some(Value::BACK)
            }
            _ => values.iter().copied().find(|&it| self.as_answer(it) == Ok(answer)),
        };
        value.map_or(Ok(false), |value| self.give(&decision, value).map(|()| true))
    }

    /// Plays one step with some changes, and gives what the seat meets.
    fn play_step(&mut self, answers: Answers, step: usize, seat: usize, changes: &[Change]) -> Flow<Option<u64>> {
        let (watch, mut instead) = (self.game.watch.as_mut().ok_or(Exit::Unsure)?, None);
        watch.observer = Some(Observer { seat, ..Observer::default() });
        watch.redrawn.clear();
        for change in changes.iter().filter(|it| it.unknown.step == step) {
            match &change.outcome {
                Outcome::Option(index) => instead = Some(*index),
                Outcome::Draws(draws) => watch.redrawn.extend(draws),
            }
        }
        if step == 0 {
            self.start()?;
        } else if !self.give_again(answers[step - 1].0, answers[step - 1].1, instead)? {
            return Ok(None);
        }
        self.guarded(|machine, stack| machine.observed(stack, seat)).map(Some)
    }
}

impl Retakes {
    pub fn new(machine: &Machine, seat: usize) -> Self {
        let mut truth = (*machine.first).clone();
        (truth.seed, truth.ask_single, truth.fails_on_todo) =
            (machine.game.seed, machine.game.ask_single, machine.game.fails_on_todo);
        truth.watch = Some(Box::new(Watch { needs_veils: true, pools: vec![Pools::new(seat)], ..Watch::default() }));
        let count = if machine.program.functions.len() < LARGE { 8 } else { 2 };
        let worlds =
            (0..count).map(|seed| World { generator: Random::from_number(seed), game: None, changes: Vec::new() });
        Self {
            seat,
            truth: shared(truth),
            observed: Vec::new(),
            worlds: worlds.collect(),
            budget: 0,
            kept: BTreeSet::new(),
        }
    }

    pub fn visit_all(&mut self, visit: &mut dyn FnMut(&mut Value)) -> usize {
        let games = self.worlds.iter().flat_map(|it| it.changes.iter().map(|it| &it.before).chain(&it.game));
        let mut games: Vec<_> = games.chain([&self.truth]).collect();
        games.sort_by_key(|it| Shared::as_ptr(it));
        games.dedup_by_key(|it| Shared::as_ptr(it));
        games.into_iter().map(|game| opened(game, |it| it.visit_all(visit))).sum()
    }

    fn replayed(
        &mut self,
        machine: &mut Machine,
        answers: Answers,
        before: &Shared,
        steps: std::ops::Range<usize>,
        changes: &[Change],
    ) -> Flow<Option<State>> {
        let mut game = opened(before, |it| it.clone());
        for step in steps {
            self.budget -= 1;
            let met = machine.within(&mut game, |it| it.play_step(answers, step, self.seat, changes));
            if !or_unfit(met.map(|it| it == Some(self.observed[step])))? {
                return Ok(None);
            }
        }
        Ok(Some(game))
    }

    /// The present, played again from a step, if the seat cannot tell it from the real one.
    fn fitting(
        &mut self,
        machine: &mut Machine,
        answers: Answers,
        before: &Shared,
        first: usize,
        changes: &[Change],
    ) -> Flow<Option<Shared>> {
        let mark = machine.heap.mark();
        if let Some(mut game) = self.replayed(machine, answers, before, first..self.observed.len(), changes)? {
            let compare = |it: &mut Machine, truth: &mut State| {
                it.guarded(|it, stack| it.shows_the_same_figures(stack, truth, self.seat))
            };
            if or_unfit(opened(&self.truth, |truth| machine.within(&mut game, |it| compare(it, truth))))? {
                return Ok(Some(shared(game)));
            }
        }
        machine.heap.back_to(mark);
        Ok(None)
    }

    /// Tries other outcomes in a random order. The real answer, which always fits, ends them.
    fn redraw(
        &mut self,
        machine: &mut Machine,
        answers: Answers,
        world: &mut World,
        unknown: &Unknown,
        before: &Shared,
    ) -> Flow<bool> {
        let mut options = Vec::new();
        if unknown.draws.is_none() {
            let (seat, answer) = answers[unknown.step - 1];
            let values = opened(before, |game| open_decision(game, seat)).map_or(Value::EMPTY, |it| it.values);
            let is_real = |it: &mut Machine| {
                it.heap.items(values).iter().map(|&value| it.as_answer(value) == Ok(answer)).enumerate().collect()
            };
            options = opened(before, |game| machine.within(game, is_real));
            world.generator.shuffle(&mut options);
        }
        for attempt in 0..if unknown.draws.is_some() { TRIES_OF_A_DRAW } else { options.len().min(TRIES_OF_AN_ANSWER) }
        {
            let outcome = match (unknown.draws.clone(), options.get(attempt)) {
                (Some(draws), _) => {
                    Outcome::Draws(draws.map(|number| (number, world.generator.getrandbits(48))).collect())
                }
                (_, Some(&(index, false))) => Outcome::Option(index),
                _ => return Ok(true),
            };
            if self.budget <= 0 {
                break;
            }
            world.changes.push(Change { unknown: unknown.clone(), outcome, before: before.clone() });
            if let Some(game) = self.fitting(machine, answers, before, unknown.step, &world.changes)? {
                world.game = Some(game);
                return Ok(true);
            }
            world.changes.pop();
        }
        Ok(false)
    }

    fn bring_on(
        &mut self,
        machine: &mut Machine,
        answers: Answers,
        world: &mut World,
        real_before: &Shared,
        fresh: &[Unknown],
    ) -> Flow<()> {
        let (now, mut pending) = (self.observed.len() - 1, fresh.to_vec());
        let (mut before, mut first) = (world.game.clone().unwrap_or(real_before.clone()), now);
        self.budget = STEPS_FOR_A_REPAIR;
        while world.game.is_some() {
            if let Some(game) = self.fitting(machine, answers, &before, first, &world.changes)? {
                world.game = Some(game);
                break;
            }
            if let Some(change) = world.changes.pop_if(|_| self.budget > 0) {
                (before, first) = (change.before, change.unknown.step);
                pending.insert(0, change.unknown);
                continue;
            }
            self.kept.extend(
                pending
                    .iter()
                    .chain(world.changes.iter().map(|it| &it.unknown))
                    .filter(|it| it.step < now)
                    .map(|it| it.at),
            );
            (world.game, world.changes, before, first, pending) =
                (None, Vec::new(), real_before.clone(), now, fresh.to_vec());
        }
        for unknown in pending {
            if unknown.step > first {
                before = shared(
                    self.replayed(machine, answers, &before, first..unknown.step, &world.changes)?
                        .ok_or(Exit::Unsure)?,
                );
                first = unknown.step;
            }
            // One that nothing else fits as soon as it is drawn was never a secret.
            if !self.redraw(machine, answers, world, &unknown, &before)? && unknown.step < now {
                self.kept.insert(unknown.at);
            }
        }
        if let Some(place @ 1..) = world.changes.len().checked_sub(MOST_OPEN_CHANGES) {
            let oldest = world.changes[place].unknown.step;
            world.changes.retain(|it| it.unknown.step >= oldest);
        }
        Ok(())
    }

    /// One more step.
    fn follow(&mut self, machine: &mut Machine, answers: Answers) -> Flow<()> {
        let (step, seat, mut fresh) = (self.observed.len(), self.seat, Vec::new());
        let mut truth = opened(&self.truth, |it| it.clone());
        self.observed
            .push(machine.within(&mut truth, |it| it.play_step(answers, step, seat, &[]))?.ok_or(Exit::Unsure)?);
        let unknowns = truth.watch.as_mut().and_then(|it| it.observer.take()).unwrap_or_default().unknowns;
        let before = std::mem::replace(&mut self.truth, shared(truth));
        for (unknown, picked) in unknowns {
            let is_seen = |it: &mut Machine, thing: Value| {
                Ok(thing.row() >= it.game.cells.len() || sees(it.viewers_by_place(thing)?, seat))
            };
            let mut in_view = [&before, &self.truth].into_iter().map(|game| {
                picked.map_or(Ok(true), |thing| opened(game, |game| machine.within(game, |it| is_seen(it, thing))))
            });
            if in_view.try_fold(true, |all, seen: Flow<bool>| Ok::<_, Exit>(all && seen?))? {
                fresh.push(Unknown { step, ..unknown });
            }
        }
        let mut worlds = std::mem::take(&mut self.worlds);
        for world in worlds.iter_mut().filter(|it| !fresh.is_empty() || it.game.is_some()) {
            self.bring_on(machine, answers, world, &before, &fresh)?;
        }
        self.worlds = worlds;
        Ok(())
    }

    /// Brings the lasting worlds one step on, if they are further behind than they should be.
    pub fn catch_up(&mut self, machine: &mut Machine, answers: Answers) -> Flow<bool> {
        let is_behind = self.observed.len() + LAG <= answers.len();
        if is_behind { self.follow(machine, answers).map(|()| true) } else { Ok(false) }
    }

    /// A present that the seat cannot tell from the real one; none if it is that one. They must have caught up.
    pub fn world(&mut self, machine: &mut Machine, answers: Answers, seed: u64) -> Flow<Option<State>> {
        let (truth, steps, chosen) =
            (self.truth.clone(), self.observed.len(), &self.worlds[seed as usize % self.worlds.len()]);
        let own =
            World { generator: Random::from_number(seed), game: chosen.game.clone(), changes: chosen.changes.clone() };
        let lasting = std::mem::replace(&mut self.worlds, vec![own]);
        (steps..=answers.len()).try_for_each(|_| self.follow(machine, answers))?;
        let own = std::mem::replace(&mut self.worlds, lasting);
        self.truth = truth;
        self.observed.truncate(steps);
        Ok(own[0].game.as_ref().map(|game| opened(game, |it| it.clone())))
    }
}
