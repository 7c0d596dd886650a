//! The door to Python. `arbitre_native.pyi` describes it.
//!
//! All work goes through `Table::run`, which lets other threads go on, heeds Ctrl-C, and lets no panic through.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::bots::Bot;
use crate::bots::restraints::Offer;
use crate::document::{Document, Setup};
use crate::exit::{Exit, Flow};
use crate::linking::link;
use crate::playing::watch::Watch;
use crate::playtesting::games::{Outcome, Plan, Reading};
use crate::program::Program;
use crate::runtime::machine::Machine;

/// It rises with each change to what the door takes or gives, or to what the rules mean.
const PROTOCOL: u32 = 4;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pyo3::create_exception!(arbitre_native, Declined, pyo3::exceptions::PyException, "The Python engine must do this.");

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// A compiled file that lies can make an index miss. That is no more than a reason to leave the work to Python.
pub fn contained<T>(work: impl FnOnce() -> Flow<T>) -> Flow<T> {
    let outer = IS_CONTAINED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(outer);
    result.unwrap_or(Err(Exit::Unsure))
}

/// None where Python must play the game instead.
fn unless_declined<T>(machine: &mut Machine, work: impl FnOnce(&mut Machine) -> Flow<T>) -> Flow<Option<T>> {
    match contained(|| work(machine)) {
        Err(Exit::Interrupted) => Err(Exit::Interrupted),
        result => Ok(result.ok()),
    }
}

pub fn parsed<'a, T: serde::Deserialize<'a>>(json: &'a str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyclass(frozen, module = "arbitre_native")]
struct Rules(Arc<Document>);

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python, rulebook: &str, facts: &str) -> PyResult<Self> {
        let document =
            py.detach(|| Document::read(rulebook, facts)).map_err(|error| Declined::new_err(error.to_string()))?;
        Ok(Self(Arc::new(document)))
    }
}

self_cell::self_cell!(
    struct Loaded {
        owner: Program,
        #[covariant]
        dependent: Machine,
    }
);

#[pyclass(module = "arbitre_native")]
pub struct Table {
    loaded: Loaded,
    /// For the game that it follows: by seat, each with its seed.
    bots: HashMap<usize, (String, Bot)>,
    /// What a signal's handler raised while the machine ran.
    raised: Arc<Mutex<Option<PyErr>>>,
}

type Item = (u8, usize, Vec<Option<usize>>);
type Reached = [Vec<usize>; 3];
type Played =
    (Vec<usize>, Vec<i64>, Option<Vec<usize>>, Vec<Item>, Vec<usize>, Reached, u64, Vec<Reading>, Vec<u32>, Vec<Offer>);

fn played(outcome: Outcome) -> Played {
    let Outcome { choices, scores, winners, uses, turns, readings, known_secrets, offers } = outcome;
    let reached = [uses.actions, uses.rows, uses.hooks].map(|flags| (0..flags.len()).filter(|&it| flags[it]).collect());
    let items = uses.items.into_iter().map(|((category, index), seats)| (category as u8, index, seats));
    (choices, scores, winners, items.collect(), uses.todos, reached, turns, readings, known_secrets, offers)
}

impl Table {
    pub fn run<T: Send>(&mut self, py: Python, work: impl FnOnce(&mut Machine) -> Flow<T> + Send) -> PyResult<T> {
        let loaded = &mut self.loaded;
        py.detach(|| contained(|| loaded.with_dependent_mut(|_, machine| work(machine)))).map_err(|exit| match exit {
            Exit::Interrupted => {
                self.raised.lock().ok().and_then(|mut it| it.take()).unwrap_or(PyKeyboardInterrupt::new_err(()))
            }
            exit => Declined::new_err(format!("{exit:?}")),
        })
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, rules: &Rules, setup: &str) -> PyResult<Self> {
        let setup: Setup = serde_json::from_str(setup).map_err(|error| Declined::new_err(error.to_string()))?;
        let loaded =
            py.detach(|| contained(|| Loaded::try_new(link(&rules.0, &setup)?, |program| Machine::new(program))));
        let mut table = Self {
            loaded: loaded.map_err(|exit| Declined::new_err(format!("{exit:?}")))?,
            bots: HashMap::new(),
            raised: Arc::default(),
        };
        let (raised, mut last_look) = (table.raised.clone(), Instant::now());
        let is_interrupted = move || {
            if last_look.elapsed() < BETWEEN_LOOKS {
                return false;
            }
            last_look = Instant::now();
            Python::attach(|py| py.check_signals())
                .map_err(|error| raised.lock().map(|mut it| *it = Some(error)).is_ok())
                .is_err()
        };
        table.loaded.with_dependent_mut(|_, machine| machine.is_interrupted = Box::new(is_interrupted));
        Ok(table)
    }

    fn playouts(
        &mut self,
        py: Python,
        seed: i128,
        games: u64,
        most_decisions: u64,
    ) -> PyResult<(u64, Vec<u64>, Vec<i128>)> {
        self.run(py, |machine| {
            let (mut decisions, mut wins, mut declined) = (0, vec![0; machine.program.players.len()], Vec::new());
            for seed in seed..seed + games as i128 {
                let Some((taken, winners)) = unless_declined(machine, |it| it.playout(seed, most_decisions))? else {
                    declined.push(seed);
                    continue;
                };
                decisions += taken;
                wins.iter_mut().enumerate().for_each(|(seat, count)| *count += (winners >> seat & 1) as u64);
            }
            Ok((decisions, wins, declined))
        })
    }

    fn play(&mut self, py: Python, plan: &str, seeds: Vec<String>) -> PyResult<Vec<Option<Played>>> {
        let plan: Plan = parsed(plan)?;
        self.run(py, |machine| {
            seeds.iter().map(|seed| Ok(unless_declined(machine, |it| it.play(&plan, seed))?.map(played))).collect()
        })
    }

    fn start(
        &mut self,
        py: Python,
        seed: &str,
        ask_single: bool,
        fails_on_todo: bool,
        sampling: u32,
        keeps_words: bool,
    ) -> PyResult<()> {
        self.run(py, |machine| {
            machine.new_game(seed)?;
            let mut watch = Watch::new(machine.program, sampling, false);
            (watch.needs_veils, watch.said) = (keeps_words, keeps_words.then(Vec::new));
            (machine.game.watch, machine.game.ask_single, machine.game.fails_on_todo) =
                (Some(watch), ask_single, fails_on_todo);
            machine.start()
        })
    }

    fn answer(&mut self, py: Python, steps: &str) -> PyResult<()> {
        let steps: Vec<crate::playing::lockstep::Step> = parsed(steps)?;
        self.run(py, |machine| steps.iter().try_for_each(|step| machine.take_step(step)))
    }

    fn think(&mut self, py: Python, seat: &str, seed: &str, decision: u64) -> PyResult<usize> {
        let (seat, mut bots) = (parsed(seat)?, std::mem::take(&mut self.bots));
        let answer = self.run(py, |machine| {
            let asked = machine.decision(decision)?.seat;
            let kept = bots.remove(&asked).filter(|it| it.0 == seed);
            let (_, bot) = bots.entry(asked).or_insert(kept.unwrap_or_else(|| (seed.into(), Bot::new(&seat, seed))));
            bot.choose(machine, decision, None)
        })?;
        self.bots = bots;
        Ok(answer)
    }

    fn position(&mut self, py: Python) -> PyResult<String> {
        self.run(py, |machine| machine.position_described().map(|it| it.to_string()))
    }

    #[pyo3(signature = (sample = None))]
    fn describe(&mut self, py: Python, sample: Option<(usize, u64)>) -> PyResult<String> {
        self.run(py, |machine| machine.described(sample).map(|it| it.to_string()))
    }
}

#[pymodule]
fn arbitre_native(module: &Bound<PyModule>) -> PyResult<()> {
    let usual = std::panic::take_hook();
    let tells_all = std::env::var_os("ARBITRE_NATIVE_PANICS").is_some();
    std::panic::set_hook(Box::new(move |panic| {
        if tells_all || !IS_CONTAINED.get() {
            usual(panic);
        }
    }));
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PROTOCOL", PROTOCOL)?;
    module.add("Declined", module.py().get_type::<Declined>())?;
    crate::learning::door::open(module)?;
    module.add_class::<Rules>()?;
    module.add_class::<Table>()
}
