//! Seats that play by themselves. The twins are in `interpreter/bots/`.

mod guides;
pub mod restraints;
mod search;
mod strategies;

use serde::Deserialize;

use crate::exit::{Exit, Flow};
use crate::learning::learnt::Shelved;
use crate::learning::memory::Memory;
use crate::learning::network::{chances_of, drawn};
use crate::learning::portable::highest;
use crate::random::Random;
use crate::runtime::decisions::Decision;
use crate::runtime::machine::Machine;

/// Who plays a seat, as `bots/native_seats.py` describes it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Random,
    /// Its place among the rulebook's, and who takes the other questions.
    Strategy(usize, Box<Seat>),
    /// With its temperature.
    Learnt(Shelved, f64),
    Search(search::Budget, Option<Shelved>),
}

impl Seat {
    pub fn takes_samples(&self) -> bool {
        !matches!(self, Self::Random | Self::Learnt(..))
    }
}

pub enum Bot {
    Random(Random),
    Strategy(usize, Random, Box<Bot>),
    /// With its memory, and how many of the game's answers that covers.
    Learnt(Shelved, f64, Random, (Memory, usize), Rut),
    Search(search::Budget, Option<Shelved>, Random),
}

/// How many answers a bot has given with no new turn and no draw.
#[derive(Default)]
pub struct Rut {
    moment: (u64, u64),
    length: u64,
}

impl Rut {
    const LONGEST: u64 = 200;
    const WARMING: f64 = 0.1;

    fn restlessness(&mut self, machine: &Machine) -> f64 {
        let moment = (machine.game.counts.turns, machine.game.counts.draws);
        *self = Self { moment, length: if moment == self.moment { self.length + 1 } else { 0 } };
        self.length.saturating_sub(Self::LONGEST) as f64 * Self::WARMING
    }
}

impl Machine<'_> {
    /// An open decision of the current game, as it lies on the heap now.
    pub fn decision(&self, id: u64) -> Flow<Decision> {
        self.game.open_decisions().find(|it| it.id == id).ok_or(Exit::Unsure)
    }
}

impl Bot {
    /// A bot has its own chance, so that it never disturbs the game's.
    pub fn new(seat: &Seat, seed: &str) -> Self {
        match seat {
            Seat::Random => Self::Random(Random::from_text(seed)),
            Seat::Strategy(index, other) => {
                Self::Strategy(*index, Random::from_text(&format!("{seed}/strategy")), Box::new(Self::new(other, seed)))
            }
            Seat::Learnt(learnt, temperature) => {
                Self::Learnt(learnt.clone(), *temperature, Random::from_text(seed), Default::default(), Rut::default())
            }
            Seat::Search(budget, learnt) => Self::Search(*budget, learnt.clone(), Random::from_text(seed)),
        }
    }

    /// Gives the index of its answer to a decision, which is one of `among` if that is given.
    pub fn choose(&mut self, machine: &mut Machine, id: u64, among: Option<&[usize]>) -> Flow<usize> {
        let options = machine.decision(id)?.options();
        match self {
            Self::Random(generator) => Ok(match among {
                Some(among) => among[generator.randrange(among.len())],
                None => generator.randrange(options),
            }),
            Self::Learnt(..) | Self::Search(..) if among.map_or(options, <[_]>::len) == 1 => {
                Ok(among.map_or(0, |it| it[0]))
            }
            Self::Learnt(Shelved(learnt), temperature, generator, (memory, read), rut) => {
                machine.thinking(|machine, mind| {
                    let decision = machine.decision(id)?;
                    *read = memory.recall(machine, mind, decision.seat, decision.seat, *read);
                    let merits =
                        learnt.merits(&mind.features(machine, &decision, memory, learnt.usual)?, &mut mind.scratch);
                    let merits = among.map(|among| among.iter().map(|&it| merits[it]).collect()).unwrap_or(merits);
                    let temperature = *temperature + rut.restlessness(machine);
                    let place = if temperature == 0.0 {
                        highest(&merits)
                    } else {
                        drawn(&chances_of(&merits, temperature), generator.random())
                    };
                    Ok(among.map_or(place, |it| it[place]))
                })
            }
            Self::Search(budget, learnt, generator) => {
                let answers = among.map_or_else(|| (0..options).collect(), <[_]>::to_vec);
                let Some(Shelved(learnt)) = learnt else {
                    let guide = &mut guides::Blind(machine.program.document.rulebook.rating);
                    return search::best_answer(machine, id, *budget, generator, answers, guide);
                };
                machine.thinking(|machine, mind| {
                    let guide = &mut guides::Guided::new(machine, mind, machine.decision(id)?.seat, learnt);
                    search::best_answer(machine, id, *budget, generator, answers, guide)
                })
            }
            Self::Strategy(index, generator, other) => {
                let among = among.map_or_else(|| (0..options).collect(), <[_]>::to_vec);
                match strategies::narrowed(machine, *index, id, among, generator)?[..] {
                    [only] => Ok(only),
                    ref left => other.choose(machine, id, Some(left)),
                }
            }
        }
    }
}
