//! One game between bots, with invariants checked. One that fails or never ends is left to Python, which explains it.

use serde::Deserialize;

use super::uses::Uses;
use crate::bots::restraints::{Offer, Restraint, Restraints};
use crate::bots::{Bot, Seat};
use crate::exit::{Exit, Flow, sure};
use crate::playing::watch::Watch;
use crate::runtime::machine::Machine;

const MOST_TURNS: u64 = 200;
const AT_THE_END: u64 = 0;

/// All that a game depends on, but for its rules, its players, its options and its seed.
#[derive(Deserialize)]
pub struct Plan {
    pub seats: Vec<Seat>,
    pub fails_on_todo: bool,
    pub most_decisions: usize,
    #[serde(default)]
    pub restraints: Vec<Restraint>,
    #[serde(default)]
    pub notes_offers: bool,
    /// Otherwise, a game that does not end is left to Python, which can save it.
    #[serde(default)]
    pub keeps_unfinished: bool,
}

/// The measure's place, the turn and the seat; and its value in thousandths, unless it hit a rule error.
pub type Reading = ((usize, u64, usize), Option<i64>);

pub struct Outcome {
    /// How many options each decision had.
    pub choices: Vec<usize>,
    pub scores: Vec<i64>,
    /// None if the game has not ended.
    pub winners: Option<Vec<usize>>,
    pub uses: Uses,
    pub turns: u64,
    pub readings: Vec<Reading>,
    pub known_secrets: Vec<u32>,
    pub offers: Vec<Offer>,
}

impl Machine<'_> {
    pub fn play(&mut self, plan: &Plan, seed: &str) -> Flow<Outcome> {
        sure(plan.seats.len() == self.program.players.len())?;
        let mut bots: Vec<_> =
            plan.seats.iter().enumerate().map(|(seat, it)| Bot::new(it, &format!("{seed}/{seat}"))).collect();
        let sampling = plan.seats.iter().enumerate().map(|(seat, it)| (it.takes_samples() as u32) << seat).sum();
        self.new_game(seed)?;
        (self.game.watch, self.game.fails_on_todo) =
            (Some(Watch::new(self.program, sampling, true)), plan.fails_on_todo);
        self.start()?;
        let mut restraints: Vec<_> = (0..bots.len()).map(|seat| Restraints::new(&plan.restraints, seat)).collect();
        let (mut choices, mut readings, mut offers, mut turns) = (Vec::new(), Vec::new(), Vec::new(), 0);
        loop {
            sure(self.invariants_hold()?)?;
            let Some(decision) = self.game.decision else { break };
            if choices.len() >= plan.most_decisions {
                sure(plan.keeps_unfinished)?;
                break;
            }
            if self.game.counts.turns != turns {
                turns = self.game.counts.turns;
                self.read_measures(turns, &mut readings)?;
            }
            choices.push(decision.options());
            let index = restraints[decision.seat].choose(&mut bots[decision.seat], self, decision.id)?;
            if plan.notes_offers {
                offers.extend(self.offer_at(decision.id, index)?);
            }
            self.choose(&self.game.decision.ok_or(Exit::Unsure)?, index)?;
            self.tidy()?;
        }
        if self.game.over {
            self.read_measures(AT_THE_END, &mut readings)?;
        }
        let (seats, winners) = (0..bots.len(), self.winners());
        Ok(Outcome {
            choices,
            scores: seats.clone().map(|seat| self.score(seat)).collect(),
            winners: self.game.over.then(|| seats.filter(|seat| winners >> seat & 1 == 1).collect()),
            uses: self.game.watch.take().and_then(|it| it.uses).ok_or(Exit::Unsure)?,
            turns: self.game.counts.turns,
            readings,
            known_secrets: self.secrets_kept().into_iter().collect(),
            offers,
        })
    }

    /// Nothing that they do is watched, or counts as reached.
    fn read_measures(&mut self, turn: u64, readings: &mut Vec<Reading>) -> Flow<()> {
        let (program, watch, busy) = (self.program, self.game.watch.take(), self.game.busy.len());
        let fails_on_todo = std::mem::take(&mut self.game.fails_on_todo);
        for (place, measure) in
            program.document.rulebook.display.measures.iter().enumerate().filter(|_| turn <= MOST_TURNS)
        {
            for (seat, player) in
                program.players.chunks(1).enumerate().take(if measure.per_player { usize::MAX } else { 1 })
            {
                let value = match self
                    .guarded(|it, stack| it.call(stack, measure.function, &player[..measure.per_player as usize]))
                {
                    Err(exit) if exit.is_rule_error() => None,
                    value => Some(self.real(value?)?),
                };
                self.game.busy.truncate(busy);
                readings.push((
                    (place, turn, seat),
                    value.map(|it| (it.abs().min(1e15) * 1000.0 + 0.5).floor().copysign(it) as i64),
                ));
            }
        }
        (self.game.watch, self.game.fails_on_todo) = (watch, fails_on_todo);
        Ok(())
    }
}
