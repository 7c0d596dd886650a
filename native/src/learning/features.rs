//! A decision as the network takes it: the question's name, the position's figures, and each option's traits.

use arrayvec::ArrayVec;

use super::aspects::{Eye, MOST_ITEMS, Numbers};
use super::figures::{Overview, tamed};
use super::lexicon::Lexicon;
use super::memory::Memory;
use super::names::{Entry, Joiner, Name, word::*};
use super::network::Scratch;
use super::places::{Roads, Spot, most_in_line};
use crate::exit::{Exit, Flow};
use crate::program::Program;
use crate::runtime::decisions::Decision;
use crate::runtime::machine::Machine;
use crate::value::{Atom, Record, Value};

const MOST_SUBJECTS: usize = 2;
const MOST_HOLES: i64 = 3;
const LARGEST_NAMED: u64 = 20;
const PAIRING: f64 = 0.3;

/// What is usual in a game of this rulebook.
#[derive(Clone, Copy)]
pub struct Yardsticks {
    pub decisions: f64,
    pub lead: f64,
}

impl Yardsticks {
    pub fn standing(&self, lead: f64) -> f64 {
        lead / (lead.abs() + 2.0 * self.lead)
    }
}

pub struct Features {
    pub question: Name,
    pub progress: f64,
    pub standing: f64,
    pub figures: Vec<Entry>,
    /// Those of all the options end to end, and where each option's start and end.
    pub traits: Vec<Entry>,
    pub bounds: Vec<usize>,
}

impl Features {
    pub fn options(&self) -> impl Iterator<Item = &[Entry]> {
        self.bounds.windows(2).map(|it| &self.traits[it[0]..it[1]])
    }
}

/// All that a machine keeps for learnt bots.
pub struct Mind {
    pub lexicon: Lexicon,
    pub join: Joiner,
    pub scratch: Scratch,
    roads: Roads,
    overview: Overview,
    traits: Numbers,
    spots: Vec<Option<Spot>>,
    /// For each sort of landmark, the least and the most distance, and then each placed option's.
    distances: Vec<f64>,
}

impl Machine<'_> {
    /// The mind is out of the machine meanwhile.
    pub fn thinking<T>(&mut self, work: impl FnOnce(&mut Self, &mut Mind) -> Flow<T>) -> Flow<T> {
        let mut mind = self.mind.take().ok_or(Exit::Unsure)?;
        let result = work(self, &mut mind);
        self.mind = Some(mind);
        result
    }
}

impl Eye<'_, '_> {
    /// The question's name; and the values that it is about, latest first.
    fn question(&self, decision: &Decision) -> Flow<(Name, Vec<Value>)> {
        let (machine, heap) = (&*self.machine, &self.machine.heap);
        let (name, holes) = match machine.game.picking() {
            Some(picking) if picking.choice.is_record() => {
                let [action, holder] = heap.parts(picking.choice);
                let named = heap.items(picking.picks).iter().rev().copied().chain([holder]).collect();
                return Ok((
                    self.lexicon.parameters[&machine.program.actions[action.index()].event][picking.picks.size()],
                    named,
                ));
            }
            Some(picking) => {
                self.lexicon.menus.get(&picking.offering.menu).map(|it| (it.0, &it.1[..])).ok_or(Exit::Unsure)?
            }
            None => self.lexicon.site(machine.program.sites[decision.site].at),
        };
        let prompt = machine.game.question_of(decision).map_or(decision.prompt, |it| it.prompt);
        let parts = if prompt.is_a(Record::List) { heap.items(prompt) } else { &[] };
        let unveiled = |&it: &Value| if it.is_a(Record::Secret) { heap.at(it, 0) } else { it };
        Ok((name, holes.iter().filter_map(|&it| parts.get(it)).map(unveiled).collect()))
    }

    fn subjects(&mut self, named: &[Value], figures: &mut Numbers) -> ArrayVec<Value, MOST_SUBJECTS> {
        let (mut things, mut numbers) = (ArrayVec::new(), 0);
        for &value in named {
            if value.is_thing() {
                if value != self.player && !things.contains(&value) && self.sees(value) {
                    _ = things.try_push(value);
                }
            } else if value.is(Atom::Constant) {
                figures.add(self.join.two(ABOUT_, self.lexicon.names.constants[value.index()]), 1.0);
            } else if !value.is_truth() && self.amount(value).is_some() && numbers < MOST_HOLES {
                numbers += 1;
                let name = self.join.numbered(NUMBER, numbers);
                self.value(figures, name, value, false);
            }
        }
        things
    }

    fn add_zones(&mut self, out: &mut Numbers, prefix: Name, thing: Value) {
        for &(offset, name) in &self.outline(thing).zones {
            let size = self.size_of_zone(thing, offset);
            if size > 0 {
                out.add(self.join.two(prefix, name), size as f64);
            }
        }
    }

    fn note_named(&mut self, overview: &mut Overview, prefix: Name, thing: Value) {
        for &(offset, name, _) in self.outline(thing).pointing.iter().filter(|it| it.2) {
            let value = self.machine.cell(thing, offset);
            if value.is_thing() || value.is_a(Record::List) && value.size() > 0 {
                overview.named.push((self.join.three(IN, prefix, name), value));
            }
        }
    }

    fn add_subjects(&mut self, overview: &mut Overview, named: &[Value]) {
        let mut anchor = None;
        overview.named.clear();
        let own = self.join.two(ME, DOT);
        self.note_named(overview, own, self.player);
        for (thing, start) in self.subjects(named, &mut overview.figures).into_iter().zip([ABOUT, THEN_ABOUT]) {
            let (word, prefix) = (self.word(thing).unwrap_or(NOTHING), self.join.two(start, DOT));
            overview.figures.add(self.join.three(start, SPACE, word), 1.0);
            self.thing(&mut overview.figures, prefix, thing, start == ABOUT);
            self.note_named(overview, prefix, thing);
            self.add_zones(&mut overview.figures, prefix, thing);
            anchor = anchor.or_else(|| self.spot_of(thing));
        }
        if let Some(spot) = anchor.filter(|&it| overview.pieces != [it]) {
            overview.add_surroundings(self, ABOUT_, anchor);
            self.add_coordinates(&mut overview.figures, ABOUT_, spot);
        }
    }

    /// The thing that an option stands for, or that holds it.
    fn thing_of(&self, option: Value) -> Value {
        if option.is_a(Record::Action) { self.machine.heap.at(option, 1) } else { option }
    }

    fn spot_of_option(&mut self, option: Value) -> Option<Spot> {
        match self.thing_of(option) {
            thing if thing.is_thing() => self.sees(thing).then(|| self.spot_of(thing))?,
            _ => self.spot_at(option).filter(|_| option.is_a(Record::Point)),
        }
    }

    fn describe(&mut self, out: &mut Numbers, option: Value, index: usize) {
        let (names, first_part) =
            (&self.lexicon.names, |machine: &Machine, place| machine.heap.at(option, place).index());
        let name = match option {
            Value::WAY_OUT => NONE,
            Value::DONE => DONE,
            Value::TRUE => YES,
            Value::FALSE => NO,
            _ if option.is_thing() => return,
            _ if option.is_a(Record::Action) => names.actions[first_part(self.machine, 0)],
            _ if option.is_a(Record::Branch) => self.join.numbered(BRANCH, first_part(self.machine, 1) as i64),
            _ if option.is(Atom::Constant) => self.join.two(IS, names.constants[option.index()]),
            _ if option.is(Atom::Zone) => self.join.two(IS, names.zones[self.machine.game.zones[option.index()].model]),
            _ if option.is_a(Record::List) || option.is_a(Record::Map) => return self.value(out, ITEMS, option, true),
            _ if option.is_a(Record::Point) => {
                out.set(POINT, 1.0);
                return out.set(EARLY, 1.0 / (1.0 + index as f64));
            }
            _ => match self.amount(option) {
                Some(amount) => {
                    if let Some(number) = option.as_int().filter(|it| it.unsigned_abs() as u64 <= LARGEST_NAMED) {
                        out.set(self.join.numbered(IS, number as i64), 1.0);
                    }
                    return out.set(AMOUNT, amount);
                }
                None => self.join.numbered(OPTION, index.min(MOST_ITEMS) as i64),
            },
        };
        out.set(name, 1.0);
    }

    fn describe_thing(
        &mut self,
        out: &mut Numbers,
        thing: Value,
        memory: &Memory,
        site: Name,
        named: &[(Name, Value)],
    ) {
        let Some(word) = self.word(thing) else { return out.set(UNSEEN, 1.0) };
        let (outline, design) = (self.outline(thing), self.design(thing));
        out.set(self.join.two(IS, word), 1.0);
        out.set(self.join.two(A, outline.name), 1.0);
        if outline.is_place() {
            let key = self.key(thing);
            out.set(self.join.two(IS, key), 1.0);
        }
        if let owner = self.owner(thing)
            && !owner.is_none()
            && owner != thing
        {
            out.set(self.join.two(OF, self.side(owner)), 1.0);
        }
        if outline.is_counted {
            let took = self.join.two(TOOK, design);
            let name = self.join.three(took, AT, site);
            if let Some(&(_, times)) = memory.picks.iter().find(|it| it.0 == name) {
                out.set(self.join.two(design, AGAIN), times.sqrt());
            }
        }
        for &(name, value) in named {
            if value == thing || value.is_record() && self.machine.heap.items(value).contains(&thing) {
                out.set(name, 1.0);
            }
        }
        self.thing(out, DOT, thing, true);
        self.add_zones(out, DOT, thing);
    }
}

fn taken(entries: &[Entry]) -> Vec<Entry> {
    entries.iter().map(|&(name, amount)| (name, tamed(amount))).collect()
}

impl Mind {
    pub fn new(lexicon: Lexicon, program: &Program) -> Box<Self> {
        let lexicon = lexicon.link(program);
        Box::new(Self {
            roads: Roads::new(&lexicon.nodes),
            lexicon,
            join: Joiner::default(),
            scratch: Scratch::default(),
            overview: Overview::default(),
            traits: Numbers::default(),
            spots: Vec::new(),
            distances: Vec::new(),
        })
    }

    pub fn features(
        &mut self,
        machine: &mut Machine,
        decision: &Decision,
        memory: &Memory,
        usual: Yardsticks,
    ) -> Flow<Features> {
        let Self { lexicon, join, roads, overview, traits, spots, distances, .. } = self;
        let (seat, site) = (decision.seat, lexicon.site(machine.program.sites[decision.site].at).0);
        let (player, standing) = (machine.program.players[seat], usual.standing(machine.lead_of(seat)));
        let eye = &mut Eye { machine, lexicon, join, roads, seat, player, knows_the_roads: false, failure: None };
        overview.take(eye);
        overview.add_bearings(eye);
        let (question, named) = eye.question(decision)?;
        eye.add_subjects(overview, &named);
        let progress = (memory.answers as f64 / usual.decisions).min(2.0);
        let seat_name = eye.join.numbered(SEAT, seat as i64);
        let last = [(PROGRESS, 2.0 * progress), (STANDING, 4.0 * standing), (seat_name, 1.0), (ALWAYS, 1.0)];
        memory.picks.iter().chain(&last).for_each(|&(name, amount)| overview.figures.set(name, amount));

        spots.clear();
        for index in 0..decision.options() {
            spots.push(eye.spot_of_option(eye.machine.heap.at(decision.values, index)));
        }
        let (middle, placed) = middle_of(spots);
        distances.clear();
        for ends in overview.spots.iter().take(overview.landmarks.entries.len()).filter(|_| placed > 0) {
            let start = distances.len();
            distances.extend([f64::INFINITY, 0.0]);
            for &spot in spots.iter().flatten() {
                let distance = eye.nearest(spot, ends);
                (distances[start], distances[start + 1]) =
                    (distances[start].min(distance), distances[start + 1].max(distance));
                distances.push(distance);
            }
        }

        traits.clear();
        let (mut bounds, mut rank) = (Vec::with_capacity(spots.len() + 1), 0);
        for (index, &spot) in spots.iter().enumerate() {
            bounds.push(traits.start_another());
            let option = eye.machine.heap.at(decision.values, index);
            eye.describe(traits, option, index);
            if let thing = eye.thing_of(option)
                && thing.is_thing()
            {
                eye.describe_thing(traits, thing, memory, site, &overview.named);
            }
            if let Some(&(first, _)) = traits.entries.get(bounds[index]) {
                overview.held.iter().for_each(|&held| traits.set(eye.join.three(first, WITH, held), PAIRING));
            }
            let Some(spot) = spot else { continue };
            for (&(group, (ends, _)), row) in overview.landmarks.entries.iter().zip(distances.chunks(placed + 2)) {
                let (least, most, distance) = (row[0], row[1], row[2 + rank]);
                if most > least {
                    traits.set(eye.join.two(TOWARDS, group), 2.0 * (most - distance) / (most - least) - 1.0);
                }
                traits.set(eye.join.two(NEAR, group), 1.0 / (1.0 + distance));
                if overview.marks.entries.iter().any(|it| it.0 == group)
                    && let count @ 1.. = most_in_line(spot, &overview.spots[ends])
                {
                    let count = eye.join.numbered(NOTHING, count);
                    traits.set(eye.join.three(count, IN_LINE, group), 1.0);
                }
            }
            if let Spot::At { x, y, is_on_table } = spot {
                eye.add_coordinates(traits, NOTHING, Spot::At { x: x - middle.0, y: y - middle.1, is_on_table });
            }
            rank += 1;
        }
        bounds.push(traits.start_another());
        eye.failure.map_or(Ok(()), Err)?;
        let (figures, traits) = (taken(&overview.figures.entries), taken(&traits.entries));
        Ok(Features { question, progress, standing, figures, traits, bounds })
    }
}

/// With the number of the options that stand somewhere.
fn middle_of(spots: &[Option<Spot>]) -> ((f64, f64), usize) {
    let (mut middle, mut placed) = ((0.0, 0.0), 0);
    for spot in spots.iter().flatten() {
        if let Spot::At { x, y, .. } = spot {
            middle = (middle.0 + x, middle.1 + y);
        }
        placed += 1;
    }
    ((middle.0 / placed as f64, middle.1 / placed as f64), placed)
}
