//! Where things stand, and how far apart: on a graph, a grid or a table top.

use rustc_hash::FxHashMap;

use super::aspects::{Eye, rounded};
use crate::value::{Record, Value};

const FAR: f64 = 30.0;
const LINE: f64 = 3.0;
const TABLE_STEP: f64 = 2000.0;
const OFF_THE_MAP: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    /// With its place among the declared nodes.
    Node(Value, usize),
    At {
        x: f64,
        y: f64,
        is_on_table: bool,
    },
}

/// On a grid, the most of them that lie near it in one row, column or diagonal.
pub fn most_in_line(start: Spot, ends: &[Spot]) -> i64 {
    let (Spot::At { x: start_x, y: start_y, is_on_table: false }, mut counts) = (start, [0; 4]) else { return 0 };
    for end in ends {
        if let Spot::At { x, y, .. } = end
            && let (x, y) = (x - start_x, y - start_y)
            && (x, y) != (0.0, 0.0)
            && x.abs().max(y.abs()) <= LINE
        {
            counts.iter_mut().zip([x, y, x - y, x + y]).for_each(|(count, off)| *count += (off == 0.0) as i64);
        }
    }
    counts.into_iter().max().unwrap_or(0)
}

/// Counts links between nodes. It serves for as long as no link changes.
#[derive(Default)]
pub struct Roads {
    places: FxHashMap<Value, usize>,
    /// Each node's links, and then `none`.
    links: Vec<Value>,
    latest: Vec<Value>,
    around: Vec<Vec<usize>>,
    distances: Vec<Vec<f64>>,
}

impl Roads {
    pub fn new(nodes: &[Value]) -> Self {
        Self { places: nodes.iter().copied().zip(0..).collect(), ..Self::default() }
    }

    fn lay(&mut self) {
        self.links.clone_from(&self.latest);
        (self.around, self.distances) = (vec![Vec::new(); self.places.len()], vec![Vec::new(); self.places.len()]);
        for (node, ends) in self.links.split(|it| it.is_none()).enumerate() {
            for &end in ends.iter().filter_map(|it| self.places.get(it)) {
                self.around[node].push(end);
                self.around[end].push(node);
            }
        }
    }

    fn distances(&mut self, start: usize) -> &[f64] {
        let found = &mut self.distances[start];
        if found.is_empty() {
            found.resize(self.around.len(), f64::INFINITY);
            found[start] = 0.0;
            let mut border = std::collections::VecDeque::from([start]);
            while let Some(node) = border.pop_front() {
                for &other in &self.around[node] {
                    if found[other] == f64::INFINITY {
                        found[other] = found[node] + 1.0;
                        border.push_back(other);
                    }
                }
            }
        }
        found
    }
}

impl Eye<'_, '_> {
    /// For a point or a shape.
    pub fn spot_at(&self, figure: Value) -> Option<Spot> {
        if !figure.is_a(Record::Point) && !figure.is_a(Record::Shape) {
            return None;
        }
        let [x, y] = self.machine.thousandths(figure).map(|it| rounded(it as f64 / TABLE_STEP));
        Some(Spot::At { x, y, is_on_table: true })
    }

    #[inline]
    pub fn own_spot(&self, thing: Value) -> Option<Spot> {
        let (outline, cell) = (self.outline(thing), |offset| self.machine.cell(thing, offset));
        if outline.links.is_some() {
            Some(Spot::Node(thing, self.roads.places.get(&thing).copied().unwrap_or(OFF_THE_MAP)))
        } else if let Some((column, row)) = outline.square {
            Some(Spot::At { x: self.amount(cell(column))?, y: self.amount(cell(row))?, is_on_table: false })
        } else {
            self.spot_at(cell(outline.spot?))
        }
    }

    pub fn spot_of(&mut self, thing: Value) -> Option<Spot> {
        let holder = self.holder(thing);
        let holders_spot = if holder.is_thing() { self.own_spot(holder).filter(|_| self.sees(holder)) } else { None };
        holders_spot.or_else(|| self.stand_of(thing))
    }

    pub fn stand_of(&mut self, thing: Value) -> Option<Spot> {
        if let Some(spot) = self.own_spot(thing) {
            return Some(spot);
        }
        for &offset in &self.outline(thing).stands_on {
            let place = self.machine.cell(thing, offset);
            if self.sees(place) {
                return self.own_spot(place);
            }
        }
        None
    }

    fn look_at_the_roads(&mut self) {
        self.roads.latest.clear();
        for &node in &self.lexicon.nodes {
            if let Some(offset) = self.outline(node).links.filter(|_| self.sees(node)) {
                self.roads.latest.extend_from_slice(self.machine.heap.items(self.machine.cell(node, offset)));
            }
            self.roads.latest.push(Value::NONE);
        }
        if self.roads.latest != self.roads.links {
            self.roads.lay();
        }
        self.knows_the_roads = true;
    }

    pub fn nearest(&mut self, start: Spot, ends: &[Spot]) -> f64 {
        match start {
            Spot::Node(_, OFF_THE_MAP) => {
                if ends.contains(&start) {
                    0.0
                } else {
                    FAR
                }
            }
            Spot::Node(_, place) => {
                if !self.knows_the_roads {
                    self.look_at_the_roads();
                }
                let distances = self.roads.distances(place);
                let away = |end: &Spot| if let Spot::Node(_, end) = *end { distances.get(end).copied() } else { None };
                ends.iter().filter_map(away).fold(FAR, f64::min)
            }
            Spot::At { x, y, .. } => {
                let squared = |end: &Spot| match *end {
                    Spot::At { x: end_x, y: end_y, .. } => Some((end_x - x) * (end_x - x) + (end_y - y) * (end_y - y)),
                    Spot::Node(..) => None,
                };
                ends.iter().filter_map(squared).fold(FAR * FAR, f64::min).sqrt()
            }
        }
    }
}
