//! What the features need to know of a rulebook. Python works it out, and `learning/native_lexicon.py` writes it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::names::{Name, word};
use crate::program::Program;
use crate::value::Value;

/// A field or a global variable: its index, its name, and whether all see it.
pub type Reading = (usize, Name, bool);

/// What can be read of the things of one kind. `Lexicon::link` turns its fields' indexes into their cells'.
#[derive(Deserialize)]
pub struct Outline {
    pub name: Name,
    pub plain: Vec<Reading>,
    pub pointing: Vec<Reading>,
    pub links: Option<usize>,
    pub square: Option<(usize, usize)>,
    pub spot: Option<usize>,
    pub stands_on: Vec<usize>,
    pub marks: Vec<Reading>,
    pub is_on_board: bool,
    pub is_holding: bool,
    pub is_counted: bool,
    pub is_paired: bool,
    pub is_a_fixture: bool,
    /// The cell and the name of each of its zones.
    #[serde(skip)]
    pub zones: Vec<(usize, Name)>,
}

impl Outline {
    pub fn is_place(&self) -> bool {
        self.links.is_some() || self.square.is_some()
    }
}

/// A question's name, and the places in its prompt of the holes that can hold no secret but an unseen thing.
pub type Asking = (Name, Vec<usize>);

#[derive(Deserialize)]
pub struct Lexicon {
    pub outlines: Vec<Outline>,
    pub states: Vec<Reading>,
    /// By line.
    sites: FxHashMap<u32, Asking>,
    /// By event.
    pub menus: FxHashMap<usize, Asking>,
    /// By an action's event, the name of the question for each of its parameters.
    pub parameters: FxHashMap<usize, Vec<Name>>,
    /// The figures and traits that tell of a thing on which the end may hang.
    pub milestones: FxHashSet<Name>,
    /// The rules have no chance, and hide nothing.
    pub is_tactical: bool,
    /// Each with its declared thing's index and its copy's number.
    named: Vec<(Name, usize, usize)>,
    #[serde(skip)]
    pub named_places: Vec<(Name, Value)>,
    #[serde(skip)]
    pub names: Declared,
    #[serde(skip)]
    pub fixtures: Vec<Value>,
    /// The declared things that are no fixtures, but could be given an owner.
    #[serde(skip)]
    pub others: Vec<Value>,
    #[serde(skip)]
    pub nodes: Vec<Value>,
}

#[derive(Default)]
pub struct Declared {
    pub origins: Vec<Name>,
    pub constants: Vec<Name>,
    pub zones: Vec<Name>,
    pub actions: Vec<Name>,
}

impl Lexicon {
    pub fn link(mut self, program: &Program) -> Self {
        let rulebook = &program.document.rulebook;
        self.names = Declared {
            origins: program.origins.iter().map(|it| Name::of(&program.texts[it.name.index()])).collect(),
            constants: rulebook.constants.iter().map(|it| Name::of(&it.name)).collect(),
            zones: rulebook.zones.iter().map(|it| Name::of(&it.name)).collect(),
            actions: program.actions.iter().map(|it| Name::of(&rulebook.events[it.event].name)).collect(),
        };
        for (it, kind) in self.outlines.iter_mut().zip(&program.kinds) {
            let readings = it.plain.iter_mut().chain(&mut it.pointing).chain(&mut it.marks).map(|it| &mut it.0);
            let square = it.square.iter_mut().flat_map(|it| [&mut it.0, &mut it.1]);
            for field in readings.chain(square).chain(&mut it.links).chain(&mut it.spot).chain(&mut it.stands_on) {
                *field = program.fields[*field].offset;
            }
            let zone = |&model: &usize| Some((program.zones[model].holders?.1, self.names.zones[model]));
            it.zones = kind.zones.iter().filter_map(zone).collect();
        }
        let copy = |origin: usize, number: usize| program.literals.items(program.origins[origin].copies)[number - 1];
        self.named_places = self.named.iter().map(|&(name, origin, number)| (name, copy(origin, number))).collect();
        for &(thing, origin, _) in &program.first_things {
            let origin = &program.origins[origin];
            let outline = &self.outlines[origin.kind];
            if origin.design != thing && !program.player_kinds.hold(thing) {
                let is_a_fixture = !outline.zones.is_empty() || !outline.marks.is_empty();
                if is_a_fixture { &mut self.fixtures } else { &mut self.others }.push(thing);
                self.nodes.extend(outline.links.map(|_| thing));
            }
        }
        self
    }

    pub fn site(&self, at: u32) -> (Name, &[usize]) {
        self.sites.get(&at).map_or((word::UNKNOWN, &[]), |it| (it.0, &it.1))
    }
}
