//! Information-set Monte Carlo tree search.

use std::time::Instant;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::guides::{Branch, Guide};
use crate::exit::{Exit, Flow};
use crate::program::cell;
use crate::random::Random;
use crate::runtime::decisions::Decision;
use crate::runtime::machine::Machine;
use crate::runtime::state::State;
use crate::value::{Atom, Record, Value};

const MOST_DEPTH: usize = 100;
const ROOT: usize = 0;

/// As `bots/budgets.py` works it out. The search ends when it has spent all of any of its limits.
#[derive(Deserialize, Clone, Copy)]
pub struct Budget {
    seconds: Option<f64>,
    playouts: Option<u64>,
    effort: Option<u64>,
    per_decision: u64,
    per_sample: u64,
    per_thing_dealt: u64,
}

/// What tells an option from the others in any sample.
type Identity = (u8, i64, i64);
/// The branch above, the seat, the question's line, and the seat's own latest secret answer.
type Situation = (usize, usize, u32, Option<usize>);

impl Machine<'_> {
    /// It is equal for things that Python gives the same key.
    fn identity_of_thing(&self, thing: Value) -> i64 {
        let made = || -((self.origin(thing).kind << 32 | self.cell(thing, cell::NUMBER).index()) as i64);
        if self.program.is_made_in_play(thing) { made() } else { thing.bits() as i64 }
    }

    fn identity_of_option(&mut self, value: Value, seat: usize, index: i64) -> Flow<Identity> {
        Ok(if value.is_a(Record::Action) {
            let [action, holder] = self.heap.parts(value);
            let event = self.program.actions[action.index()].event as i64;
            match self.is_in_sight(holder, seat)? {
                true => (1, event, self.identity_of_thing(holder)),
                false => (1, event, if holder.is_none() { i64::MIN } else { index }),
            }
        } else if value.is_a(Record::Branch) {
            (2, self.heap.at(value, 1).index() as i64, 0)
        } else if self.is_in_sight(value, seat)? {
            (3, self.identity_of_thing(value), 0)
        } else if value.is_a(Record::Point) {
            let [x, y] = self.thousandths(value);
            (4, x, y)
        } else if value == Value::WAY_OUT || value == Value::DONE || value.is_truth() || value.is(Atom::Constant) {
            (5, value.bits() as i64, 0)
        } else {
            self.whole(value).map_or((0, index, 0), |number| (6, number, 0))
        })
    }

    fn identities(&mut self, decision: &Decision) -> Flow<Vec<Identity>> {
        let identity =
            |index| self.identity_of_option(self.heap.at(decision.values, index), decision.seat, index as i64);
        let found = (0..decision.options()).map(identity).collect::<Flow<Vec<_>>>()?;
        let mut sorted = found.clone();
        sorted.sort_unstable();
        let has_twins = sorted.windows(2).any(|it| it[0] == it[1]);
        Ok(if has_twins { (0..found.len() as i64).map(|index| (0, index, 0)).collect() } else { found })
    }
}

struct Search<'g, G> {
    id: u64,
    seat: usize,
    guide: &'g mut G,
    /// The root, and then a branch for each first answer.
    branches: Vec<Branch>,
    following: FxHashMap<(Situation, Identity), usize>,
    budget: Budget,
    started: Instant,
    playouts: u64,
    effort: u64,
}

impl<G: Guide> Search<'_, G> {
    /// 1 or more once the budget is spent.
    fn share(&self) -> f64 {
        let of = |spent: u64, limit: Option<u64>| limit.map_or(0.0, |limit| spent as f64 / limit as f64);
        let timed = self.budget.seconds.map_or(0.0, |limit| self.started.elapsed().as_secs_f64() / limit);
        timed.max(of(self.playouts, self.budget.playouts)).max(of(self.effort, self.budget.effort))
    }

    fn play_round(
        &mut self,
        machine: &mut Machine,
        sample: &State,
        copy: &mut State,
        answers: &[usize],
        luck: &[f64],
    ) -> Flow<Vec<f64>> {
        let (mut results, mark) = (Vec::new(), machine.heap.mark());
        for &answer in answers {
            if !results.is_empty() && self.share() >= 1.0 {
                break;
            }
            copy.copy_from(sample);
            results.push(machine.within(copy, |it| self.play_out(it, answer, luck))?);
            machine.heap.back_to(mark);
        }
        Ok(results)
    }

    fn play_out(&mut self, machine: &mut Machine, answer: usize, luck: &[f64]) -> Flow<f64> {
        let mut path = Vec::new();
        self.playouts += 1;
        self.guide.begin();
        let played = self.descend(machine, answer, luck[0], &mut path).and_then(|()| self.play_on(machine, &luck[1..]));
        let results = match played {
            Err(exit) if exit.is_rule_error() => self.guide.worths_when_broken(machine)?,
            played => played.and_then(|()| self.guide.worths(machine))?,
        };
        for (seat, branch) in path {
            self.branches[branch].visits += 1.0;
            self.branches[branch].total += results[seat];
        }
        Ok(results[self.seat])
    }

    fn play_on(&mut self, machine: &mut Machine, luck: &[f64]) -> Flow<()> {
        for (taken, &chance) in luck.iter().enumerate() {
            let Some(decision) = machine.game.decision.filter(|it| !self.guide.has_seen_enough(it, taken)) else {
                break;
            };
            let index = self.guide.play(machine, &decision, chance)?;
            self.take(machine, &decision, index)?;
        }
        Ok(())
    }

    fn take(&mut self, machine: &mut Machine, decision: &Decision, index: usize) -> Flow<()> {
        self.effort += self.budget.per_decision;
        self.guide.notice(machine, decision, index)?;
        machine.choose(decision, index)
    }

    /// Follows the tree until it has grown by a branch. A secret answer moves only its own seat along.
    fn descend(
        &mut self,
        machine: &mut Machine,
        mut index: usize,
        luck: f64,
        path: &mut Vec<(usize, usize)>,
    ) -> Flow<()> {
        let (mut decision, mut public, mut branch) = (machine.decision(self.id)?, ROOT, 1 + index);
        let mut secrets = [None; crate::exit::PLAYERS + 1];
        loop {
            if machine.program.sites[decision.site].private {
                secrets[decision.seat] = Some(branch);
            } else {
                public = branch;
            }
            self.take(machine, &decision, index)?;
            let has_grown = !path.is_empty() && self.branches[branch].visits == 0.0;
            let Some(next) = machine.game.decision.filter(|_| !has_grown && path.len() < MOST_DEPTH) else {
                return Ok(());
            };
            decision = next;
            let situation = (public, decision.seat, machine.program.sites[decision.site].at, secrets[decision.seat]);
            let identities = machine.identities(&decision)?;
            let offered = identities.iter().map(|&identity| {
                let known = &mut self.branches[*self.following.get(&(situation, identity))?];
                known.offered += 1.0;
                Some(*known)
            });
            let known: Vec<_> = offered.collect();
            index = self.guide.select(machine, &decision, &known, luck)?;
            branch = *self.following.entry((situation, identities[index])).or_insert_with(|| {
                self.branches.push(Branch::NEW);
                self.branches.len() - 1
            });
            path.push((decision.seat, branch));
        }
    }
}

/// `answers` are those to pick among, and there are several.
pub fn best_answer(
    machine: &mut Machine,
    id: u64,
    budget: Budget,
    generator: &mut Random,
    mut answers: Vec<usize>,
    guide: &mut impl Guide,
) -> Flow<usize> {
    generator.shuffle(&mut answers);
    let (decision, started) = (machine.decision(id)?, Instant::now());
    let (seat, options) = (decision.seat, decision.options());
    let mut totals = vec![0.0; options];
    guide.head_starts(machine, &decision, &mut answers, &mut totals)?;
    let rank = |answers: &mut [usize], totals: &[f64]| {
        answers.sort_by(|&a, &b| totals[b].partial_cmp(&totals[a]).unwrap_or(std::cmp::Ordering::Equal));
    };
    rank(&mut answers, &totals);
    let (tried, mut is_first) = (answers.len(), true);
    if tried == 1 {
        return Ok(answers[0]);
    }
    let stages = (usize::BITS - (tried - 1).leading_zeros()) as f64;
    let per_sample = budget.per_sample + budget.per_thing_dealt * machine.game.counts.alive as u64;
    let (branches, following) = (vec![Branch::NEW; 1 + options], FxHashMap::default());
    let mut search = Search { id, seat, guide, branches, following, budget, started, playouts: 0, effort: 0 };
    machine.prepare_samples(seat)?;
    let (mark, mut copy) = (machine.heap.mark(), State::clone(&machine.first));
    while answers.len() > 1
        && let share = search.share()
        && share < 1.0
    {
        answers.truncate((1 + ((tried - 1) >> (share * stages) as u32)).max(2));
        search.effort += per_sample;
        machine.heap.back_to(mark);
        let sample = match machine.sample(seat, generator.getrandbits(48)) {
            Err(Exit::Fault | Exit::NoOwner) => {
                search.playouts += 1;
                continue;
            }
            sample => sample?,
        };
        let luck: Vec<_> = (0..=search.guide.horizon()).map(|_| generator.random()).collect();
        let results = search.play_round(machine, &sample, &mut copy, &answers, &luck)?;
        if results.len() < answers.len() && !is_first {
            break;
        }
        answers.truncate(results.len());
        answers.iter().zip(results).for_each(|(&answer, result)| totals[answer] += result);
        rank(&mut answers, &totals);
        is_first = false;
    }
    machine.heap.back_to(mark);
    Ok(answers[0])
}
