//! What steers the search: chance and the scores, or what has been learnt.

use crate::exit::{Exit, Flow, sure};
use crate::learning::features::Mind;
use crate::learning::learnt::{Learnt, value_traits};
use crate::learning::memory::Memory;
use crate::learning::network::{chances_of, drawn};
use crate::learning::portable::{highest, log};
use crate::runtime::decisions::Decision;
use crate::runtime::machine::Machine;

const HORIZON: usize = 30;
const RATED_HORIZON: usize = 3;
const LEARNT_HORIZON: usize = 6;
const EXPLORATION: f64 = 0.7;
const PLAYOUT_TEMPERATURE: f64 = 0.5;
const WEIGHT_OF_MERIT: f64 = 0.6;
const HOPELESS: f64 = 6.0;
const CLEAR_LEAD: f64 = 5.0;
const WEIGHT_OF_SCORES: f64 = 0.1;
/// Up to here, Python's whole numbers and ours round alike.
const LARGEST_SCORE: u64 = 1 << 47;

/// An answer in the tree, with its results for the seat that gave it.
#[derive(Clone, Copy)]
pub struct Branch {
    pub total: f64,
    pub visits: f64,
    pub offered: f64,
}

impl Branch {
    pub const NEW: Self = Self { total: 0.0, visits: 0.0, offered: 1.0 };
}

pub trait Guide {
    fn horizon(&self) -> usize;

    /// Keeps the answers that are worth trying, and sets the totals that they start from.
    fn head_starts(
        &mut self,
        _: &mut Machine,
        _: &Decision,
        _answers: &mut Vec<usize>,
        _totals: &mut [f64],
    ) -> Flow<()> {
        Ok(())
    }

    /// A playout starts.
    fn begin(&mut self) {}

    /// This answer is about to be given.
    fn notice(&mut self, _: &mut Machine, _: &Decision, _index: usize) -> Flow<()> {
        Ok(())
    }

    fn select(
        &mut self,
        machine: &mut Machine,
        decision: &Decision,
        branches: &[Option<Branch>],
        luck: f64,
    ) -> Flow<usize>;

    fn play(&mut self, machine: &mut Machine, decision: &Decision, luck: f64) -> Flow<usize>;

    fn has_seen_enough(&self, _: &Decision, _taken: usize) -> bool {
        false
    }

    fn worths(&mut self, machine: &mut Machine) -> Flow<Vec<f64>>;

    fn worths_when_broken(&mut self, machine: &Machine) -> Flow<Vec<f64>>;
}

/// It knows nothing of the game, but the function of its rating if it has one.
pub struct Blind(pub Option<usize>);

fn standings(machine: &Machine) -> Flow<Vec<f64>> {
    let scores: Vec<_> = (0..machine.program.players.len()).map(|seat| machine.score(seat)).collect();
    sure(scores.iter().all(|it| it.unsigned_abs() < LARGEST_SCORE))?;
    let (total, others) = (scores.iter().sum::<i64>(), (scores.len() - 1).max(1) as f64);
    let leads = scores.iter().map(|&score| score as f64 - (total - score) as f64 / others);
    Ok(leads.map(|lead| 0.5 + 0.5 * lead / (lead.abs() + CLEAR_LEAD)).collect())
}

/// One that fails is left to Python, which explains it.
fn rating(machine: &mut Machine, function: usize, seat: usize) -> Flow<f64> {
    let player = machine.program.players[seat];
    let rating = machine.guarded(|it, stack| it.call(stack, function, &[player]));
    let rating = machine.real(rating.map_err(|exit| if exit.is_rule_error() { Exit::Unsure } else { exit })?)?;
    sure((0.0..=1.0).contains(&rating)).map(|()| rating)
}

impl Guide for Blind {
    fn horizon(&self) -> usize {
        if self.0.is_some() { RATED_HORIZON } else { HORIZON }
    }

    fn select(&mut self, _: &mut Machine, _: &Decision, branches: &[Option<Branch>], luck: f64) -> Flow<usize> {
        let mut untried = (0..branches.len()).filter(|&it| branches[it].is_none());
        let bound =
            |it: &Branch| it.total / it.visits.max(1.0) + EXPLORATION * (log(it.offered) / it.visits.max(1.0)).sqrt();
        let lucky = untried.nth((luck * untried.clone().count() as f64) as usize);
        Ok(lucky.unwrap_or_else(|| highest(&branches.iter().flatten().map(bound).collect::<Vec<_>>())))
    }

    fn play(&mut self, _: &mut Machine, decision: &Decision, luck: f64) -> Flow<usize> {
        Ok((luck * decision.options() as f64) as usize)
    }

    fn worths(&mut self, machine: &mut Machine) -> Flow<Vec<f64>> {
        let seats = machine.program.players.len();
        if !machine.game.over {
            let Some(function) = self.0 else { return standings(machine) };
            return (0..seats).map(|seat| rating(machine, function, seat)).collect();
        }
        let winners = machine.winners();
        let otherwise = if winners != 0 || seats == 1 { 0.0 } else { 1.0 / seats as f64 };
        let win = |seat: usize| if winners >> seat & 1 == 1 { 1.0 } else { otherwise };
        let worth = |(seat, standing): (usize, f64)| (1.0 - WEIGHT_OF_SCORES) * win(seat) + WEIGHT_OF_SCORES * standing;
        Ok(standings(machine)?.into_iter().enumerate().map(worth).collect())
    }

    fn worths_when_broken(&mut self, machine: &Machine) -> Flow<Vec<f64>> {
        standings(machine)
    }
}

/// Seats lean to the learnt policy. A playout is worth, to each, the learnt value at its latest question.
/// In a tactical game, it is the twin of `TacticalGuide`.
pub struct Guided<'a> {
    learnt: &'a Learnt,
    mind: &'a mut Mind,
    seat: usize,
    first: (Vec<Memory>, Vec<f64>),
    memories: Vec<Memory>,
    values: Vec<f64>,
}

impl<'a> Guided<'a> {
    pub fn new(machine: &Machine, mind: &'a mut Mind, seat: usize, learnt: &'a Learnt) -> Self {
        let mut memories = vec![Memory::default(); machine.program.players.len()];
        memories.iter_mut().enumerate().for_each(|(other, it)| _ = it.recall(machine, mind, other, seat, 0));
        let (answers, values) = (memories[seat].answers, vec![0.0; memories.len()]);
        memories.iter_mut().for_each(|it| it.answers = answers);
        Self { learnt, mind, seat, first: (memories.clone(), values.clone()), memories, values }
    }

    fn merits(&mut self, machine: &mut Machine, decision: &Decision) -> Flow<Vec<f64>> {
        let features = self.mind.features(machine, decision, &self.memories[decision.seat], self.learnt.usual)?;
        self.values[decision.seat] = self.learnt.value(&features, &value_traits(&features), &mut self.mind.scratch).1;
        Ok(self.learnt.merits(&features, &mut self.mind.scratch))
    }
}

impl Guide for Guided<'_> {
    fn horizon(&self) -> usize {
        HORIZON
    }

    fn head_starts(
        &mut self,
        machine: &mut Machine,
        decision: &Decision,
        answers: &mut Vec<usize>,
        totals: &mut [f64],
    ) -> Flow<()> {
        let merits = self.merits(machine, decision)?;
        let best = answers.iter().map(|&it| merits[it]).fold(f64::NEG_INFINITY, f64::max);
        self.first.1.clone_from(&self.values);
        if self.mind.lexicon.is_tactical {
            answers.iter().for_each(|&it| totals[it] = (merits[it] - best) / (2.0 + (best - merits[it])));
        } else {
            answers.retain(|&it| merits[it] >= best - HOPELESS);
            answers.iter().for_each(|&it| totals[it] = WEIGHT_OF_MERIT * merits[it]);
        }
        Ok(())
    }

    fn begin(&mut self) {
        self.memories.clone_from(&self.first.0);
        self.values.clone_from(&self.first.1);
    }

    fn notice(&mut self, machine: &mut Machine, decision: &Decision, index: usize) -> Flow<()> {
        self.memories[decision.seat].note(machine, self.mind, decision, index)
    }

    fn select(
        &mut self,
        machine: &mut Machine,
        decision: &Decision,
        branches: &[Option<Branch>],
        luck: f64,
    ) -> Flow<usize> {
        if self.mind.lexicon.is_tactical {
            let untried: Vec<_> = (0..branches.len()).filter(|&it| branches[it].is_none()).collect();
            if untried.is_empty() {
                return Blind(None).select(machine, decision, branches, luck);
            }
            let merits = self.merits(machine, decision)?;
            return Ok(untried[highest(&untried.iter().map(|&it| merits[it]).collect::<Vec<_>>())]);
        }
        let (chances, hope) = (chances_of(&self.merits(machine, decision)?, 1.0), self.values[decision.seat]);
        let branches = || branches.iter().map(|it| it.unwrap_or(Branch::NEW));
        let offered = branches().map(|it| it.offered).fold(1.0, f64::max).sqrt();
        let bound = |(it, chance): (Branch, f64)| (hope + it.total + chance * offered) / (1.0 + it.visits);
        Ok(highest(&branches().zip(chances).map(bound).collect::<Vec<_>>()))
    }

    fn play(&mut self, machine: &mut Machine, decision: &Decision, luck: f64) -> Flow<usize> {
        Ok(drawn(&chances_of(&self.merits(machine, decision)?, PLAYOUT_TEMPERATURE), luck))
    }

    fn has_seen_enough(&self, decision: &Decision, taken: usize) -> bool {
        (taken >= LEARNT_HORIZON || self.mind.lexicon.is_tactical) && decision.seat == self.seat
    }

    fn worths(&mut self, machine: &mut Machine) -> Flow<Vec<f64>> {
        let Some(decision) = machine.game.decision else {
            return Ok((0..self.values.len()).map(|seat| machine.outcome_for(seat, self.learnt.usual)).collect());
        };
        self.merits(machine, &decision)?;
        let is_tactical = self.mind.lexicon.is_tactical;
        Ok(self.values.iter().map(|&it| if is_tactical { 0.25 + 0.5 * it } else { it }).collect())
    }

    fn worths_when_broken(&mut self, _: &Machine) -> Flow<Vec<f64>> {
        Ok(self.values.clone())
    }
}
