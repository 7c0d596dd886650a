//! One game of training, and what it teaches.

use arrayvec::ArrayVec;

use super::features::{Features, Mind, Yardsticks};
use super::learnt::{Learnt, WEIGHT_OF_SCORES, value_traits};
use super::memory::Memory;
use super::names::{Entry, Name, word};
use super::network::{Rows, Scratch, Slopes, View, chances_of, drawn};
use crate::exit::Flow;
use crate::random::Random;
use crate::runtime::machine::Machine;

const ALL_WIN: f64 = 0.5;
const NONE_WINS: f64 = 0.25;

/// All that the games of one round are played with.
pub struct Briefing<'a> {
    pub learnt: &'a Learnt,
    pub earlier: &'a Learnt,
    pub earliness: f64,
    pub curiosity: f64,
    pub prize: f64,
    pub most_decisions: u64,
    pub patience: f64,
}

/// The decisions, the first seat's lead, the steps, the sum of the squares of their advantages, and whether anyone won.
pub type Summary = (u64, f64, u64, f64, bool);

#[derive(Default)]
pub struct Lesson {
    pub slopes: Rows<Slopes>,
    pub summary: Summary,
}

struct Step {
    features: Features,
    view: View,
    merits: Vec<f64>,
    chances: Vec<f64>,
    chosen: usize,
    value_view: View,
    value_traits: ArrayVec<Entry, 3>,
    value: f64,
    prize: f64,
}

/// One seat's part in a game.
#[derive(Default)]
struct Part {
    steps: Vec<Step>,
    memory: Memory,
    milestones: Vec<Name>,
}

impl Part {
    fn prize(&mut self, briefing: &Briefing, features: &Features, mind: &Mind) -> f64 {
        let (milestones, mut prize) = (&mind.lexicon.milestones, 0.0);
        if briefing.prize > 0.0 && !milestones.is_empty() {
            for &(name, _) in features.figures.iter().chain(&features.traits) {
                if milestones.contains(&name) && !self.milestones.contains(&name) {
                    self.milestones.push(name);
                    prize += briefing.prize / self.milestones.len() as f64;
                }
            }
        }
        prize
    }

    fn step(&mut self, briefing: &Briefing, features: Features, earliness: f64, luck: f64, mind: &mut Mind) -> usize {
        let (head, prize) = (briefing.learnt.head(features.question), self.prize(briefing, &features, mind));
        let view = head.view(&features.figures, features.progress);
        let merits = head.merits(&view, features.options(), &mut mind.scratch);
        let chances = chances_of(&merits, 1.0);
        let mut value_traits: ArrayVec<_, 3> = value_traits(&features).into_iter().collect();
        value_traits.extend((earliness != 0.0).then_some((word::AGAINST_EARLIER, earliness)));
        let (value_view, value) = briefing.learnt.value(&features, &value_traits, &mut mind.scratch);
        let chosen = drawn(&chances, luck);
        self.steps.push(Step { features, view, merits, chances, chosen, value_view, value_traits, value, prize });
        chosen
    }

    fn teach(&self, lesson: &mut Lesson, briefing: &Briefing, outcome: f64, scratch: &mut Scratch) {
        let (mut advantage, mut error, mut following) = (0.0, 0.0, outcome);
        let length = briefing.learnt.usual.decisions;
        let (policy_trace, value_trace) = (1.0 - briefing.patience / (0.4 * length + 5.0), 1.0 - 1.0 / (length + 10.0));
        for step in self.steps.iter().rev() {
            advantage = (following - step.value) + policy_trace * advantage;
            error = (following - step.value) + value_trace * error;
            following = step.value + step.prize;
            let (features, options) = (&step.features, || step.chances.iter().zip(&step.merits));
            let mean = options().fold(0.0, |mean, (chance, merit)| mean + chance * merit);
            let pulls = options().enumerate().map(|(index, (chance, merit))| {
                let pull = -chance * (advantage + briefing.curiosity * (merit - mean));
                if index == step.chosen { pull + advantage } else { pull }
            });
            let (head, critic) = (briefing.learnt.head(features.question), briefing.learnt.head(word::VALUE));
            let slopes = lesson.slopes.entry(features.question, Slopes::default);
            slopes.add(head, &step.view, &features.figures, features.options().zip(pulls), scratch);
            let slopes = lesson.slopes.entry(word::VALUE, Slopes::default);
            slopes.add(
                critic,
                &step.value_view,
                &features.figures,
                [(&step.value_traits[..], error)].into_iter(),
                scratch,
            );
            lesson.summary.2 += 1;
            lesson.summary.3 += advantage * advantage;
        }
    }
}

impl Machine<'_> {
    pub fn outcome_for(&self, seat: usize, usual: Yardsticks) -> f64 {
        let (winners, seats) = (if self.game.over { self.winners() } else { 0 }, self.program.players.len() as u32);
        let win = match winners.count_ones() {
            0 if seats > 1 && self.game.over => NONE_WINS,
            count if count == seats && seats > 1 => ALL_WIN,
            _ => (winners >> seat & 1) as f64,
        };
        win + WEIGHT_OF_SCORES * usual.standing(self.lead_of(seat))
    }

    /// With no `learner`, every seat learns. Otherwise the others are played by the earlier self.
    pub fn play_episode(
        &mut self,
        mind: &mut Mind,
        briefing: &Briefing,
        seed: u64,
        learner: Option<usize>,
    ) -> Flow<Lesson> {
        let (Briefing { learnt, earlier, .. }, mut generator, mut lesson) =
            (briefing, Random::from_number(seed), Lesson::default());
        let earliness = learner.map_or(0.0, |_| briefing.earliness);
        let mut parts: Vec<Part> = self.program.players.iter().map(|_| Part::default()).collect();
        self.new_game(&seed.to_string())?;
        self.start()?;
        while let Some(decision) = self.game.decision.filter(|_| lesson.summary.0 < briefing.most_decisions) {
            let part = &mut parts[decision.seat];
            let chosen = if learner.is_none_or(|it| it == decision.seat) {
                let features = mind.features(self, &decision, &part.memory, learnt.usual)?;
                part.step(briefing, features, earliness, generator.random(), mind)
            } else if earlier.heads.is_empty() {
                (generator.random() * decision.options() as f64) as usize
            } else {
                let features = mind.features(self, &decision, &part.memory, earlier.usual)?;
                drawn(&chances_of(&earlier.merits(&features, &mut mind.scratch), 1.0), generator.random())
            };
            part.memory.note(self, mind, &decision, chosen)?;
            lesson.summary.0 += 1;
            self.choose(&decision, chosen)?;
            self.tidy()?;
        }
        lesson.summary.4 = self.game.over && self.winners() != 0;
        lesson.summary.1 = self.lead_of(0).abs();
        for (seat, part) in parts.iter().enumerate() {
            part.teach(&mut lesson, briefing, self.outcome_for(seat, learnt.usual), &mut mind.scratch);
        }
        Ok(lesson)
    }
}
