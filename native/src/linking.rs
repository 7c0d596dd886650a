//! Builds a `Program`: lays things out in cells, ties hooks and actions to events, and lowers each function.
//!
//! An index that points nowhere panics here, and the door turns that into a refusal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::code::{Instruction, LONGEST_CODE};
use crate::dice::DiceTable;
use crate::document::{self as written, Declared, Document, Holder, Moment, Node, Op, Setup, Sort, Timing};
use crate::exit::{CELLS, Exit, Flow, PLAYERS, THINGS, sure};
use crate::heap::Heap;
use crate::lowering;
use crate::program::*;
use crate::value::{Atom, Kinds, MOST_KINDS, Record, Value};

/// A bound on the work of linking, which a rulebook with many kinds and many hooks would multiply.
const MOST_LINKS: usize = 20_000_000;
const PLAIN_TYPES: [&str; 7] = ["int", "real", "bool", "text", "point", "shape", "dice"];

pub struct Linker<'d> {
    pub document: &'d Document,
    pub program: Program,
    pub remembered: Vec<bool>,
    pub is_a_formula: Vec<bool>,
    pub is_small: Vec<bool>,
    /// The number of each steady value, by its function.
    pub steady: FxHashMap<usize, u16>,
    text_numbers: FxHashMap<String, usize>,
    links: usize,
}

fn flags(indexes: &[usize], length: usize) -> Vec<bool> {
    let mut flags = vec![false; length];
    indexes.iter().for_each(|&index| flags[index] = true);
    flags
}

pub fn link(document: &Arc<Document>, setup: &Setup) -> Flow<Program> {
    let rulebook = &document.rulebook;
    sure((1..=PLAYERS).contains(&setup.seats.len()) && rulebook.kinds.len() < MOST_KINDS)?;
    let has = |feature: &str| rulebook.features.iter().any(|it| it == feature);
    let ways = Ways {
        owners_order_hooks: rulebook.hook_order == "owner",
        move_together: has("move_together"),
        remember_owners: has("remember_owners"),
        allow_loops: has("allow_loops"),
        arrival_order: has("arrival_order"),
        affected_chooses: has("affected_chooses"),
        always_compounds: !has("extra-dice"),
    };
    let program = Program {
        document: document.clone(),
        literals: Heap::default(),
        texts: Vec::new(),
        dice: DiceTable::default(),
        code: Vec::new(),
        functions: Vec::new(),
        sites: vec![Site { private: true, ..Site::default() }],
        kinds: Vec::new(),
        fields: Vec::new(),
        first_states: Vec::new(),
        state_resets: Vec::new(),
        zones: Vec::new(),
        origins: Vec::new(),
        first_effect: rulebook.things.len() + rulebook.kinds.len(),
        constant_labels: Vec::new(),
        zone_labels: Vec::new(),
        tables: Vec::new(),
        events: Vec::new(),
        hooks: Vec::new(),
        hook_sets: Vec::new(),
        actions: Vec::new(),
        anytime: Vec::new(),
        periods: 0,
        steady_values: 0,
        options: Vec::new(),
        players: Vec::new(),
        player_list: Value::EMPTY,
        player_kinds: Kinds::new(0, 0),
        first_things: Vec::new(),
        first_cells: rulebook.states.len(),
        ways,
        asks_who_sees: false,
    };
    let is_a_formula: Vec<_> = rulebook.functions.iter().map(lowering::is_a_formula).collect();
    let mut remembered = flags(&document.facts.remembered, rulebook.functions.len());
    remembered.iter_mut().zip(&is_a_formula).for_each(|(it, is_one)| *it |= is_one);
    let is_small = rulebook.functions.iter().map(lowering::is_small).collect();
    let mut linker = Linker {
        document,
        program,
        remembered,
        is_a_formula,
        is_small,
        steady: FxHashMap::default(),
        text_numbers: FxHashMap::default(),
        links: 0,
    };
    linker.kinds()?;
    linker.things(setup)?;
    linker.literals(setup)?;
    linker.settings()?;
    linker.events()?;
    linker.hooks()?;
    linker.actions()?;
    linker.find_steady_values();
    linker.program.asks_who_sees = linker.program.events[SEES].hooks.is_some();
    for index in 0..rulebook.functions.len() {
        let function = lowering::lower(&mut linker, index)?;
        linker.program.functions.push(function);
    }
    linker.program.code.extend(std::iter::repeat_n(Instruction::GiveUp, LONGEST_CODE));
    Ok(linker.program)
}

impl<'d> Linker<'d> {
    pub fn count_links(&mut self, links: usize) -> Flow<()> {
        self.links += links;
        sure(self.links < MOST_LINKS)
    }

    /// Equal texts are one value.
    pub fn text(&mut self, text: &str) -> Value {
        if !self.text_numbers.contains_key(text) {
            self.text_numbers.insert(text.to_owned(), self.program.texts.len());
            self.program.texts.push(text.to_owned());
        }
        Value::atom(Atom::Text, self.text_numbers[text])
    }

    pub fn site(&mut self, site: Site) -> usize {
        self.program.sites.push(site);
        self.program.sites.len() - 1
    }

    fn kinds(&mut self) -> Flow<()> {
        let (rulebook, facts) = (&self.document.rulebook, &self.document.facts);
        let count = rulebook.kinds.len();
        let mut sizes = vec![1; count];
        for (index, kind) in rulebook.kinds.iter().enumerate().rev() {
            sure(kind.parent.map_or(index == 0, |parent| parent < index))?;
            if let Some(parent) = kind.parent {
                sizes[parent] += sizes[index];
            }
        }
        let (listed, always_seen) = (flags(&facts.listed_kinds, count), flags(&facts.always_seen, count));
        let (mut free_ranks, mut offsets) = (vec![0; count], FxHashMap::default());
        self.count_links(count * (rulebook.fields.len() + rulebook.zones.len()))?;
        for (index, entry) in rulebook.kinds.iter().enumerate() {
            let rank = entry.parent.map_or(0, |parent| free_ranks[parent]);
            let above = entry.parent.map(|parent| &self.program.kinds[parent]);
            let mut kind = Kind {
                kinds: Kinds::new(rank, sizes[index]),
                lineage: [&[index][..], above.map_or(&[], |it| &it.lineage)].concat(),
                size: above.map_or(cell::FIELDS, |it| it.size),
                fields: above.map_or(Vec::new(), |it| it.fields.clone()),
                zones: above.map_or(Vec::new(), |it| it.zones.clone()),
                links: Vec::new(),
                readers: Vec::new(),
                is_listed: listed[index],
                is_always_seen: always_seen[index],
                origin: rulebook.things.len() + index,
            };
            entry.parent.inspect(|&parent| free_ranks[parent] += sizes[index]);
            free_ranks[index] = rank + 1;
            for field in (0..rulebook.fields.len()).filter(|&it| rulebook.fields[it].kind == index) {
                kind.fields.push(field);
                offsets.insert((true, field), kind.size);
                kind.size += 1;
            }
            for zone in (0..rulebook.zones.len()).filter(|&it| rulebook.zones[it].kind == Some(index)) {
                kind.zones.push(zone);
                offsets.insert((false, zone), kind.size);
                kind.size += 1;
            }
            sure(kind.size <= u16::MAX as usize && kind.lineage.len() <= 100)?;
            self.program.kinds.push(kind);
        }
        let kinds = &self.program.kinds;
        let [changing, hiding] =
            [&facts.changing_fields, &facts.fields_that_hide].map(|it| flags(it, rulebook.fields.len()));
        for (index, entry) in rulebook.fields.iter().enumerate() {
            let innermost = entry.type_.trim_start_matches('[').trim_end_matches([']', '?']);
            self.program.fields.push(Field {
                kinds: kinds[entry.kind].kinds,
                offset: offsets[&(true, index)],
                seen_by: entry.seen_by,
                resets: None,
                changes: changing[index],
                may_hold_things: !PLAIN_TYPES.contains(&innermost),
                hides: hiding[index],
                readers: Vec::new(),
            });
        }
        let mut global = 0;
        for (index, entry) in rulebook.zones.iter().enumerate() {
            self.program.zones.push(ZoneModel {
                holds: kinds[entry.content].kinds,
                seen_by: entry.seen_by,
                holders: entry.kind.map(|kind| (kinds[kind].kinds, offsets[&(false, index)])),
                value: Value::atom(Atom::Zone, global),
            });
            global += entry.kind.is_none() as usize;
        }
        self.program.player_kinds = kinds[PLAYER].kinds;
        let Program { kinds, fields, .. } = &mut self.program;
        for kind in kinds {
            kind.links = kind
                .fields
                .iter()
                .map(|&it| &fields[it])
                .filter(|it| it.changes && it.may_hold_things)
                .map(|it| it.offset)
                .collect();
        }
        Ok(())
    }

    fn origin(&mut self, name: &str, label: &str, description: &str, kind: usize) {
        let origin = Origin {
            name: self.text(name),
            label: self.text(label),
            description: self.text(description),
            kind,
            cells: Vec::new(),
            formulas: Vec::new(),
            methods: FxHashMap::default(),
            in_play: None,
            hooks: FxHashMap::default(),
            effect_hooks: Vec::new(),
            event: None,
            design: Value::NONE,
            copies: Value::EMPTY,
        };
        self.program.origins.push(origin);
    }

    fn first_thing(&mut self, origin: usize, number: usize, serial: i32, label: Value) -> Flow {
        let program = &mut self.program;
        let kind = &program.kinds[program.origins[origin].kind];
        let thing = kind.kinds.thing(program.first_cells);
        program.first_cells += kind.size;
        sure(program.first_cells < CELLS / 4 && program.first_things.len() < THINGS)?;
        program.first_things.push((thing, origin, [Value::number(number), Value::int(serial), label]));
        Ok(thing)
    }

    fn things(&mut self, setup: &Setup) -> Flow<()> {
        let (rulebook, facts) = (&self.document.rulebook, &self.document.facts);
        for entry in &rulebook.things {
            sure(entry.kind != PLAYER)?;
            self.origin(&entry.name, &entry.label, &entry.description, entry.kind);
        }
        for (index, entry) in rulebook.kinds.iter().enumerate() {
            self.origin(&entry.name, &entry.label, &entry.description, index);
        }
        rulebook.effects.iter().for_each(|entry| self.origin("Effect", &entry.label, "", EFFECT));
        for (seat, label) in setup.seats.iter().enumerate() {
            let label = self.text(label);
            let player = self.first_thing(self.program.kinds[PLAYER].origin, seat + 1, seat as i32 - 100_000, label)?;
            self.program.players.push(player);
        }
        self.program.player_list = self.program.literals.list(&self.program.players)?;
        let (mut serial, mut firsts) = (0, Vec::new());
        for (index, entry) in rulebook.things.iter().enumerate() {
            let (mut copies, usual) = (Vec::new(), self.program.origins[index].label);
            for copy in 0..entry.copies {
                let label = facts.labels.get(&index).map_or(usual, |labels| self.text(&labels[copy]));
                copies.push(self.first_thing(index, copy + 1, serial + copy as i32, label)?);
            }
            firsts.push((serial, facts.labels.get(&index).and_then(|it| it.first()).map_or(usual, |it| self.text(it))));
            serial += copies.len() as i32;
            self.program.origins[index].copies = self.program.literals.list(&copies)?;
        }
        for &index in &facts.designed {
            self.program.origins[index].design = self.first_thing(index, 0, firsts[index].0, firsts[index].1)?;
        }
        Ok(())
    }

    /// The one copy of a thing.
    pub fn thing(&self, index: usize, copy: usize) -> Flow {
        self.program.literals.items(self.program.origins[index].copies).get(copy).copied().ok_or(Exit::Unsure)
    }

    fn needed(&mut self, node: &Node) -> Flow {
        lowering::literal(self, node).ok_or(Exit::Unsure)
    }

    fn literals(&mut self, setup: &Setup) -> Flow<()> {
        let rulebook = &self.document.rulebook;
        self.program.constant_labels = rulebook.constants.iter().map(|it| self.text(&it.label)).collect();
        self.program.zone_labels = rulebook.zones.iter().map(|it| self.text(&it.label)).collect();
        self.program.options = setup.options.iter().map(|it| self.needed(it)).collect::<Flow<_>>()?;
        for die in &rulebook.dice {
            let faces = die.faces.iter().map(|it| self.needed(it)).collect::<Flow<_>>()?;
            self.program.dice.add_die(&die.name, faces)?;
        }
        for entry in &rulebook.tables {
            let (mut rows, mut spans) = (Vec::new(), Vec::new());
            for row in &entry.rows {
                let thing = self.thing(row.thing, 0)?;
                spans.extend(row.spans.iter().map(|it| (it.0.unwrap_or(i64::MIN), it.1.unwrap_or(i64::MAX), thing)));
                rows.push(thing);
            }
            let (label, dice) = (self.text(&entry.label), self.needed(&entry.dice[0])?);
            let rows = self.program.literals.list(&rows)?;
            self.program.tables.push(Table { label, dice, spans, rows, nearest: entry.nearest });
        }
        Ok(())
    }

    fn inherit(&mut self, index: usize, parent: Option<usize>, entry: Option<&Declared>) -> Flow<()> {
        let mut origin = self.program.origins[index].clone();
        if let Some(parent) = parent {
            let above = &self.program.origins[self.program.kinds[parent].origin];
            (origin.cells, origin.formulas) = (above.cells.clone(), above.formulas.clone());
            (origin.methods, origin.in_play) = (above.methods.clone(), above.in_play);
        }
        let Kind { size, kinds, .. } = self.program.kinds[origin.kind];
        self.count_links(size + origin.methods.len())?;
        origin.cells.resize(size, Value::ABSENT);
        origin.cells[cell::ORIGIN] = Value::number(index);
        origin.cells[cell::ZONE..cell::FIELDS].copy_from_slice(&[
            Value::NONE,
            Value::NONE,
            Value::ZERO,
            Value::NONE,
            Value::ZERO,
        ]);
        for setting in entry.map_or(&[][..], |it| &it.settings) {
            let Field { offset, kinds: holders, .. } = self.program.fields[setting.field];
            sure(holders.include(kinds))?;
            origin.formulas.retain(|it| it.0 != setting.field);
            origin.cells[offset] = if setting.code.op == Op::Invoke {
                origin.formulas.push((setting.field, setting.code.target));
                Value::ABSENT
            } else {
                self.needed(&setting.code)?
            };
        }
        origin.formulas.sort_unstable();
        if let Some(entry) = entry {
            origin.methods.extend(entry.methods.iter().map(|it| (it.event, it.function)));
            origin.in_play = entry.in_play.or(origin.in_play);
        }
        self.program.origins[index] = origin;
        Ok(())
    }

    fn settings(&mut self) -> Flow<()> {
        let rulebook = &self.document.rulebook;
        for (index, entry) in rulebook.kinds.iter().enumerate() {
            self.inherit(rulebook.things.len() + index, entry.parent, Some(entry))?;
        }
        for (index, entry) in rulebook.things.iter().enumerate() {
            self.inherit(index, Some(entry.kind), Some(entry))?;
        }
        for index in self.program.first_effect..self.program.origins.len() {
            self.inherit(index, Some(EFFECT), None)?;
        }
        for entry in &rulebook.states {
            let code = entry.code.as_ref().ok_or(Exit::Unsure)?;
            let first = if code.op == Op::Invoke { Value::ABSENT } else { self.needed(code)? };
            self.program.first_states.push(first);
        }
        Ok(())
    }

    /// A label or a prompt, unless all that it does is to give one text.
    fn with_holes(&self, function: Option<usize>) -> Option<usize> {
        function.filter(|&it| self.document.rulebook.functions[it].code.any(&mut |node| node.op == Op::Message))
    }

    fn events(&mut self) -> Flow<()> {
        let rulebook = &self.document.rulebook;
        let tracked = flags(&self.document.facts.tracked, rulebook.events.len());
        let mut bodies: Vec<_> = rulebook.events.iter().map(|it| it.function.map(Body::Function)).collect();
        for method in rulebook.kinds.iter().chain(&rulebook.things).flat_map(|it| &it.methods) {
            let is_first = bodies[method.event].is_none();
            bodies[method.event] = Some(if is_first { Body::Function(method.function) } else { Body::Method });
        }
        let mut periods = vec![None; rulebook.events.len()];
        for once in rulebook.events.iter().flat_map(|it| &it.once) {
            if periods[once.period].is_none() {
                periods[once.period] = Some(self.program.periods);
                self.program.periods += 1;
            }
        }
        for (index, entry) in rulebook.events.iter().enumerate() {
            sure(entry.arity + 2 <= MOST_ARGUMENTS)?;
            let site = Site { at: entry.at, private: true, sealed: true, is_an_offer: true, ..Site::default() };
            let method = |origin: &Origin| origin.methods.get(&index).map(|&it| it as u32);
            let origins = if bodies[index] == Some(Body::Method) { &self.program.origins[..] } else { &[] };
            let methods: Vec<_> = origins.iter().map(method).collect();
            self.count_links(methods.len() / 2)?;
            let event = Event {
                methods,
                sort: entry.sort,
                arity: entry.arity,
                body: if entry.sort == Sort::Menu { Body::Menu } else { bodies[index].unwrap_or(Body::BuiltIn) },
                label: self.with_holes(entry.caption),
                active: entry.active,
                hooks: None,
                permissions: None,
                is_tracked: tracked[index],
                is_turn: rulebook.display.turn == Some(index),
                resets_at_start: None,
                resets_at_end: None,
                period: periods[index],
                requirements: entry.requirements.iter().map(|it| self.requirement(it)).collect(),
                once: entry.once.iter().filter_map(|it| Some((periods[it.period]?, it.key))).collect(),
                actions: Vec::new(),
                site: if entry.anytime { self.site(site) } else { 0 },
            };
            self.program.events.push(event);
            entry.thing.inspect(|&thing| self.program.origins[thing].event = Some(index));
            self.program.anytime.extend(entry.anytime.then_some(index));
        }
        for (index, entry) in rulebook.fields.iter().chain(&rulebook.states).enumerate() {
            let Some(reset) = &entry.resets else { continue };
            let (event, groups) = (&mut self.program.events[reset.event], &mut self.program.state_resets);
            let due =
                if reset.moment == Moment::Starts { &mut event.resets_at_start } else { &mut event.resets_at_end };
            let group = *due.get_or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            match index.checked_sub(rulebook.fields.len()) {
                Some(state) => groups[group].push(state),
                None => self.program.fields[index].resets = Some(group),
            }
        }
        Ok(())
    }

    fn requirement(&mut self, entry: &written::Requirement) -> Requirement {
        let name = entry.name.as_ref().map_or(Value::NONE, |name| self.text(name));
        Requirement { name, choices: entry.choices, holds: entry.holds }
    }

    fn holders(&self, holder: Option<Holder>) -> (Level, Holders) {
        match holder {
            Some(Holder { effect: Some(effect), .. }) => {
                (Level::Effect, Holders::Effect(self.program.first_effect + effect))
            }
            Some(Holder { thing: Some(thing), .. }) => {
                (Level::Thing, Holders::Copies(self.program.origins[thing].copies))
            }
            Some(Holder { kind: Some(kind), .. }) => (Level::Kind, Holders::Kind(kind)),
            _ => (Level::Top, Holders::Nobody),
        }
    }

    fn origins_under(&self, kind: usize) -> Vec<usize> {
        let Program { kinds, origins, .. } = &self.program;
        (0..origins.len()).filter(|&it| kinds[kind].kinds.include(kinds[origins[it].kind].kinds)).collect()
    }

    fn hooks(&mut self) -> Flow<()> {
        for (index, entry) in self.document.rulebook.hooks.iter().enumerate() {
            let (level, holders) = self.holders(entry.holder);
            let lifts: Vec<_> = entry.lifts.iter().map(|it| self.text(it)).collect();
            let written::Hook { timing, guard, body, gate, .. } = *entry;
            self.program.hooks.push(Hook { timing, level, guard, body, gate, lifts: lifts.clone() });
            if entry.example {
                continue;
            }
            let targets: Vec<_> = match (entry.event, entry.kind) {
                (Some(event), _) => vec![event],
                (_, Some(kind)) => {
                    self.origins_under(kind).iter().filter_map(|&it| self.program.origins[it].event).collect()
                }
                _ => Vec::new(),
            };
            let origins = match (holders, entry.holder.and_then(|it| it.thing)) {
                (Holders::Kind(kind), _) if entry.own_place.is_some() => self.origins_under(kind),
                (_, thing) => thing.into_iter().collect(),
            };
            self.count_links(self.program.origins.len() / 8 + targets.len() * (1 + origins.len() + lifts.len()))?;
            for target in targets {
                let Program { events, hook_sets, origins: all_origins, .. } = &mut self.program;
                let event = &mut events[target];
                let number = *if timing >= Timing::Cannot { &mut event.permissions } else { &mut event.hooks }
                    .get_or_insert_with(|| {
                        hook_sets.push(Hooks::default());
                        hook_sets.len() - 1
                    });
                let hooks = &mut hook_sets[number];
                hooks.timings.add(timing);
                hooks.lifts.extend(&lifts);
                hooks.has_others_than_effects |= level != Level::Effect;
                match (holders, entry.own_place) {
                    (Holders::Nobody, _) => hooks.top.push(index),
                    (Holders::Effect(origin), _) => all_origins[origin].effect_hooks.push((number, index)),
                    (_, None) => hooks.watchers.push((index, holders)),
                    (_, Some(place)) => {
                        if !hooks.self_positions.contains(&place) {
                            hooks.self_positions.push(place);
                        }
                        origins
                            .iter()
                            .for_each(|&it| all_origins[it].hooks.entry((number, place)).or_default().push(index));
                    }
                }
            }
        }
        Ok(())
    }

    fn actions(&mut self) -> Flow<()> {
        let rulebook = &self.document.rulebook;
        for entry in rulebook.actions.iter().filter(|it| !it.example) {
            let (index, program) = (self.program.actions.len(), &self.program);
            let requirements = &program.events[entry.event].requirements;
            let bearing = entry.menus.iter().chain([&entry.event]).filter_map(|&it| program.events[it].permissions);
            let lifts: usize = bearing.clone().map(|it| program.hook_sets[it].lifts.len()).sum();
            let links = (1 + requirements.len()) * (1 + lifts);
            sure(links < MOST_LINKS)?;
            let lifted: Vec<_> = bearing.flat_map(|it| program.hook_sets[it].lifts.iter().copied()).collect();
            let tests = |choices: usize, is_strict: bool| -> Vec<usize> {
                let due =
                    requirements.iter().filter(|it| it.choices == choices && (is_strict || !lifted.contains(&it.name)));
                due.map(|it| it.holds).collect()
            };
            let parameters = entry.choices.iter().enumerate().map(|(place, choice)| Parameter {
                prompt: self.with_holes(choice.prompt),
                source: choice.source,
                tests: tests(place + 1, false),
                strict_tests: tests(place + 1, true),
                form: choice.form,
            });
            sure(ACTION_HEADER + entry.choices.len().max(entry.layout.len()) < MOST_ARGUMENTS)?;
            let (level, holders) = self.holders(entry.holder);
            let mut action = Action {
                event: entry.event,
                permissions: program.events[entry.event].permissions,
                thing: self.thing(rulebook.events[entry.event].thing.ok_or(Exit::Unsure)?, 0)?,
                level,
                holders,
                gate: tests(0, false),
                strict_gate: tests(0, true),
                parameters: parameters.collect(),
                layout: entry.layout.clone(),
                liftable: requirements.iter().filter(|it| lifted.contains(&it.name)).copied().collect(),
                choice: Value::NONE,
            };
            self.count_links(links)?;
            action.choice =
                self.program.literals.make(Record::Action, &[Value::number(index), Value::NONE, Value::EMPTY])?;
            self.program.actions.push(action);
            entry.menus.iter().for_each(|&menu| self.program.events[menu].actions.push(index));
        }
        Ok(())
    }
}
