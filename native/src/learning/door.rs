//! The door to Python, for all that learns. `arbitre_native.pyi` describes it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, RwLock};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use super::episodes::{Briefing, Lesson, Summary};
use super::features::{Mind, Yardsticks};
use super::learnt::{Learnt, shelve};
use super::names::Name;
use super::network::{HIDDEN, Head, Rows, Slopes, VIEW};
use super::optimiser;
use crate::exit::Exit;
use crate::python::{Table, contained};

type Named<const N: usize> = Vec<(String, [f64; N])>;
type Heads = HashMap<String, (HashMap<String, [f64; HIDDEN]>, HashMap<String, [f64; VIEW]>)>;
type WrittenSlopes = Vec<(String, Named<{ HIDDEN + 2 }>, Named<{ VIEW + 2 }>)>;

fn read<const N: usize>(rows: HashMap<String, [f64; N]>) -> FxHashMap<Name, [f64; N]> {
    rows.into_iter().map(|(name, row)| (name.into(), row)).collect()
}

fn written<const N: usize>(rows: &FxHashMap<Name, [f64; N]>) -> HashMap<String, [f64; N]> {
    rows.iter().map(|(name, row)| (name.text().to_string(), *row)).collect()
}

fn learnt_from((decisions, lead): (f64, f64), heads: Heads) -> Learnt {
    let head = |(figures, traits)| Head { figures: read(figures), traits: read(traits) };
    let heads = heads.into_iter().map(|(name, rows)| (name.into(), head(rows))).collect();
    Learnt { usual: Yardsticks { decisions, lead }, heads }
}

fn in_order<const N: usize>(named: Named<N>) -> Rows<[f64; N]> {
    let mut rows = Rows::default();
    named.into_iter().for_each(|(name, row)| _ = rows.entry(name.into(), || row));
    rows
}

fn listed<const N: usize>(rows: &Rows<[f64; N]>) -> Named<N> {
    rows.rows.iter().map(|(name, row)| (name.text().to_string(), *row)).collect()
}

fn broken<T>(_: T) -> PyErr {
    PyValueError::new_err("An earlier call failed half way.")
}

/// Lets a table's machine work out features. `lexicon` gives the JSON, and is called only the first time.
#[pyfunction]
fn give_lexicon(py: Python, mut table: PyRefMut<Table>, lexicon: &Bound<PyAny>) -> PyResult<()> {
    if table.run(py, |machine| Ok(machine.mind.is_some()))? {
        return Ok(());
    }
    let lexicon = crate::python::parsed(&lexicon.call0()?.extract::<String>()?)?;
    table.run(py, |machine| {
        machine.mind = Some(Mind::new(lexicon, machine.program));
        Ok(())
    })
}

/// What has been learnt. Seats name it by its `number`, for as long as it lasts.
#[pyclass(frozen, module = "arbitre_native")]
struct Weights {
    _kept: Arc<Learnt>,
    #[pyo3(get)]
    number: u64,
}

#[pymethods]
impl Weights {
    #[new]
    fn new(usual: (f64, f64), heads: Heads) -> Self {
        let learnt = Arc::new(learnt_from(usual, heads));
        Self { number: shelve(&learnt), _kept: learnt }
    }
}

/// Several threads may `play` at once, each on its own table.
#[pyclass(frozen, module = "arbitre_native")]
struct Pupil {
    pupil: RwLock<optimiser::Pupil>,
    /// Those of the round under way, by seed.
    lessons: Mutex<BTreeMap<u64, Lesson>>,
}

#[pymethods]
impl Pupil {
    #[new]
    fn new(usual: (f64, f64), heads: Heads) -> Self {
        Self { pupil: RwLock::new(optimiser::Pupil::new(learnt_from(usual, heads))), lessons: Mutex::default() }
    }

    fn play(
        &self,
        py: Python,
        mut table: PyRefMut<Table>,
        terms: (usize, f64, f64, f64, u64, f64),
        games: Vec<(u64, Option<usize>)>,
    ) -> PyResult<Vec<Option<Summary>>> {
        let (rank, earliness, curiosity, prize, most_decisions, patience) = terms;
        table.run(py, |machine| {
            let pupil = self.pupil.read().map_err(|_| Exit::Unsure)?;
            let (learnt, earlier) = (&pupil.learnt, &pupil.selves[rank]);
            let briefing = Briefing { learnt, earlier, earliness, curiosity, prize, most_decisions, patience };
            let play = |&(seed, learner): &(u64, Option<usize>)| match machine
                .thinking(|it, mind| contained(|| it.play_episode(mind, &briefing, seed, learner)))
            {
                Err(Exit::Interrupted) => Err(Exit::Interrupted),
                Err(_) => Ok(None),
                Ok(lesson) => {
                    let summary = lesson.summary;
                    self.lessons.lock().map_err(|_| Exit::Unsure)?.insert(seed, lesson);
                    Ok(Some(summary))
                }
            };
            games.iter().map(play).collect()
        })
    }

    fn add(&self, seed: u64, slopes: WrittenSlopes) -> PyResult<()> {
        let mut lesson = Lesson::default();
        for (name, figures, traits) in slopes {
            lesson.slopes.entry(name.into(), || Slopes { figures: in_order(figures), traits: in_order(traits) });
        }
        self.lessons.lock().map_err(broken)?.insert(seed, lesson);
        Ok(())
    }

    fn hand_over(&self, seed: u64) -> PyResult<WrittenSlopes> {
        let lesson = self.lessons.lock().map_err(broken)?.remove(&seed).unwrap_or_default();
        let named = |(name, it): &(Name, Slopes)| (name.text().to_string(), listed(&it.figures), listed(&it.traits));
        Ok(lesson.slopes.rows.iter().map(named).collect())
    }

    fn take_in(&self, py: Python, paces: (f64, f64), usual: (f64, f64)) -> PyResult<()> {
        py.detach(|| {
            let (mut pupil, lessons) =
                (self.pupil.write().map_err(broken)?, &mut *self.lessons.lock().map_err(broken)?);
            pupil.take_in(std::mem::take(lessons).into_values(), paces);
            pupil.learnt.usual = Yardsticks { decisions: usual.0, lead: usual.1 };
            Ok(())
        })
    }

    #[pyo3(signature = (weights = None))]
    fn remember_self(&self, weights: Option<((f64, f64), Heads)>) -> PyResult<()> {
        let pupil = &mut *self.pupil.write().map_err(broken)?;
        pupil.selves.push(weights.map_or_else(|| pupil.learnt.clone(), |(usual, heads)| learnt_from(usual, heads)));
        Ok(())
    }

    #[pyo3(signature = (rank = None))]
    fn weights(&self, rank: Option<usize>) -> PyResult<((f64, f64), Heads)> {
        let pupil = self.pupil.read().map_err(broken)?;
        let Learnt { usual, heads } = rank.and_then(|it| pupil.selves.get(it)).unwrap_or(&pupil.learnt);
        let heads =
            heads.iter().map(|(name, it)| (name.text().to_string(), (written(&it.figures), written(&it.traits))));
        Ok(((usual.decisions, usual.lead), heads.collect()))
    }
}

pub fn open(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(give_lexicon, module)?)?;
    module.add_class::<Weights>()?;
    module.add_class::<Pupil>()
}
