//! Moves the weights along the slopes of a round.

use rustc_hash::FxHashMap;

use super::episodes::Lesson;
use super::learnt::Learnt;
use super::names::{Name, word};
use super::network::{HIDDEN, Head, Rows, Slopes, VIEW};

/// For figures, and for traits.
const POLICY_PACES: (f64, f64) = (0.004, 0.15);
const VALUE_PACES: (f64, f64) = (0.01, 0.02);
const MANY_FIGURES: f64 = 100.0;
const FORGETTING: f64 = 0.02;
const FIRST_WEIGHT: f64 = 0.3;

#[derive(Default, Clone, Copy)]
struct Record {
    rounds: f64,
    steepness: f64,
    spread: f64,
}

#[derive(Default)]
struct Records {
    figures: FxHashMap<Name, Record>,
    traits: FxHashMap<Name, Record>,
}

/// A bot in the course of its learning.
pub struct Pupil {
    pub learnt: Learnt,
    pub selves: Vec<Learnt>,
    records: FxHashMap<Name, Records>,
}

fn add_rows<const N: usize>(total: &mut Rows<[f64; N]>, rows: &Rows<[f64; N]>) {
    for (name, row) in &rows.rows {
        total.entry(*name, || [0.0; N]).iter_mut().zip(row).for_each(|(sum, part)| *sum += part);
    }
}

fn first_row(name: Name) -> [f64; VIEW] {
    let bits = name.text().bytes().fold(2166136261u32, |bits, byte| (bits ^ byte as u32).wrapping_mul(16777619));
    std::array::from_fn(|place| match place {
        0 | 1 => 0.0,
        _ if bits >> (2 + 2 * place) & 1 == 1 => FIRST_WEIGHT,
        _ => -FIRST_WEIGHT,
    })
}

impl Record {
    /// What to multiply this row's slope by.
    fn stride(&mut self, slope: &[f64], spread: f64, pace: f64) -> f64 {
        let steepness = slope.iter().fold(0.0, |sum, part| sum + part * part);
        self.rounds += 1.0;
        let share = (1.0 / self.rounds).max(FORGETTING);
        self.steepness += share * (steepness - self.steepness);
        self.spread += share * (spread - self.spread);
        pace * self.rounds / (self.rounds + 3.0) / ((self.steepness + 1e-6) * (self.spread + 0.1)).sqrt()
    }
}

fn move_head(head: &mut Head, slopes: &Slopes, records: &mut Records, figure_pace: f64, trait_pace: f64) {
    let Some(always) = slopes.figures.get(word::ALWAYS) else { return };
    let figure_pace = figure_pace * (MANY_FIGURES / slopes.figures.rows.len() as f64).sqrt().max(1.0);
    let (common, count, mut shift) = (&always[..HIDDEN], always[HIDDEN], [0.0; HIDDEN]);
    for (name, row) in slopes.figures.rows.iter().filter(|it| it.0 != word::ALWAYS) {
        let mean = row[HIDDEN] / count;
        let slope: [f64; HIDDEN] = std::array::from_fn(|place| row[place] - mean * common[place]);
        let spread = (row[HIDDEN + 1] / count - mean * mean).max(0.0);
        let stride = records.figures.entry(*name).or_default().stride(&slope, spread, figure_pace);
        let weights = head.figures.entry(*name).or_default();
        for place in 0..HIDDEN {
            let step = stride * slope[place];
            weights[place] += step;
            shift[place] -= mean * step;
        }
    }
    let stride = records.figures.entry(word::ALWAYS).or_default().stride(common, 1.0, figure_pace);
    let weights = head.figures.entry(word::ALWAYS).or_default();
    (0..HIDDEN).for_each(|place| weights[place] += shift[place] + stride * common[place]);
    for (name, row) in &slopes.traits.rows {
        let stride =
            records.traits.entry(*name).or_default().stride(&row[..VIEW], row[VIEW + 1] / row[VIEW], trait_pace);
        let weights = head.traits.entry(*name).or_insert_with(|| first_row(*name));
        weights.iter_mut().zip(row).for_each(|(weight, part)| *weight += stride * part);
    }
}

impl Pupil {
    pub fn new(learnt: Learnt) -> Self {
        let random = Learnt { usual: learnt.usual, heads: FxHashMap::default() };
        Self { learnt, selves: vec![random], records: FxHashMap::default() }
    }

    /// The lessons come in the order of their games.
    pub fn take_in(&mut self, lessons: impl Iterator<Item = Lesson>, paces: (f64, f64)) {
        let mut total = Rows::<Slopes>::default();
        for (name, slopes) in lessons.flat_map(|it| it.slopes.rows) {
            let sums = total.entry(name, Slopes::default);
            if sums.figures.rows.is_empty() {
                *sums = slopes;
            } else {
                add_rows(&mut sums.figures, &slopes.figures);
                add_rows(&mut sums.traits, &slopes.traits);
            }
        }
        for (name, slopes) in &total.rows {
            let (figures, traits) = if *name == word::VALUE { VALUE_PACES } else { POLICY_PACES };
            let (head, records) = (self.learnt.heads.entry(*name).or_default(), self.records.entry(*name).or_default());
            move_head(head, slopes, records, paces.0 * figures, paces.1 * traits);
        }
    }
}
