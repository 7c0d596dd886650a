//! What is known before a game starts: literals, options, and what follows from them alone.

use super::{Local, Writer};
use crate::dice::Operator;
use crate::document::{Function, Literal, Node, Op};
use crate::linking::Linker;
use crate::runtime::numbers::whole;
use crate::value::{Atom, Record, Value};

/// The value of a tree that names no local and needs no game.
pub fn literal(linker: &mut Linker, node: &Node) -> Option<Value> {
    let index = node.target;
    let program = &mut linker.program;
    Some(match node.op {
        Op::Const => match &node.value {
            Literal::None => Value::NONE,
            Literal::Truth(holds) => Value::truth(*holds),
            Literal::Whole(number) => whole(&mut program.literals, *number as i128).ok()?,
            Literal::Real(number) => Value::real(Some(*number).filter(|it| it.is_finite())?),
            Literal::Text(text) => linker.text(text),
        },
        Op::Constant => Value::atom(Atom::Constant, Some(index).filter(|&it| it < program.constant_labels.len())?),
        Op::Thing => linker.thing(index, (node.value.whole().unwrap_or(1) as usize).checked_sub(1)?).ok()?,
        Op::Design => program.origins[index].design,
        Op::Die => program.dice.die(index)?,
        Op::Table => Value::atom(Atom::Table, Some(index).filter(|&it| it < linker.document.rulebook.tables.len())?),
        Op::Zone => program.zones[index].value,
        Op::Option => *program.options.get(index)?,
        Op::Players => program.player_list,
        Op::Notation => program.dice.read(linker.document.facts.notations.get(node.value.text())?).ok()?,
        Op::List | Op::Map | Op::Pool | Op::Dice => {
            let parts = node.args.iter().map(|it| literal(linker, it)).collect::<Option<Vec<_>>>()?;
            let program = &mut linker.program;
            match node.op {
                Op::List => program.literals.list(&parts),
                Op::Map if parts.len() % 2 == 1 || repeats_a_key(&parts) => return None,
                Op::Map => program.literals.make(Record::Map, &parts),
                Op::Pool => {
                    let modifiers = program.dice.spelling(&linker.document.facts, node.value.text())?;
                    program.dice.pool(parts[0], parts[1], modifiers, program.ways.always_compounds, &program.texts)
                }
                _ => program.dice.combined(Operator::read(node.value.text())?, &parts),
            }
            .ok()?
        }
        _ => return None,
    })
}

/// The compiler refuses a repeated name as a key, but not a repeated option.
fn repeats_a_key(parts: &[Value]) -> bool {
    let mut seen = rustc_hash::FxHashSet::default();
    !parts.iter().step_by(2).all(|&key| seen.insert(key))
}

/// Making one costs no step.
fn is_a_short_list(value: &Value) -> bool {
    value.is_a(Record::List) && value.size() < 8
}

impl Writer<'_, '_> {
    /// A node's value, if it is always the same and working it out can neither fail nor be seen.
    pub(super) fn known(&mut self, node: &Node) -> Option<Value> {
        let ints = |writer: &mut Self| writer.known(node.args.first()?)?.as_ints(writer.known(node.args.get(1)?)?);
        self.linker.count_links(1).ok()?;
        match node.op {
            Op::Local | Op::Part => match self.local(node)? {
                Local::Known(value) => Some(value),
                _ => None,
            },
            Op::Not => Some(Value::truth(!self.known(&node.args[0])?.holds())),
            Op::And | Op::Or => {
                let first = self.known(&node.args[0])?;
                if first.holds() == (node.op == Op::Or) { Some(first) } else { self.known(&node.args[1]) }
            }
            Op::Choose => {
                let holds = self.known(&node.args[0])?.holds();
                self.known(&node.args[if holds { 1 } else { 2 }])
            }
            Op::Some => self.known(&node.args[0]).filter(|it| !it.is_none()),
            Op::IsNone => Some(Value::truth(self.known(&node.args[0])?.is_none())),
            Op::Equal | Op::Unequal => {
                let (a, b) = (self.known(&node.args[0])?, self.known(&node.args[1])?);
                (a.is_simple() && b.is_simple()).then(|| Value::truth((a == b) == (node.op == Op::Equal)))
            }
            Op::Less => ints(self).map(|(a, b)| Value::truth(a < b)),
            Op::LessEqual => ints(self).map(|(a, b)| Value::truth(a <= b)),
            Op::Greater => ints(self).map(|(a, b)| Value::truth(a > b)),
            Op::GreaterEqual => ints(self).map(|(a, b)| Value::truth(a >= b)),
            Op::Add => ints(self).and_then(|(a, b)| a.checked_add(b)).map(Value::int),
            Op::Subtract => ints(self).and_then(|(a, b)| a.checked_sub(b)).map(Value::int),
            Op::Multiply => ints(self).and_then(|(a, b)| a.checked_mul(b)).map(Value::int),
            Op::Real => Some(Value::real(self.known(&node.args[0])?.as_int()? as f64)),
            Op::Count => {
                self.known(&node.args[0]).filter(|it| it.is_a(Record::List)).map(|it| Value::number(it.size()))
            }
            Op::Branch => {
                let [meaning, _] = self.all_known(&node.args)?[..] else { return None };
                let key = self.linker.text(node.value.text());
                self.linker.program.literals.make(Record::Branch, &[key, meaning]).ok()
            }
            Op::List if node.args.first().is_some_and(|it| it.op == Op::Branch) => {
                let items = self.all_known(&node.args)?;
                self.linker.program.literals.list(&items).ok()
            }
            Op::Join => {
                let lists = self.all_known(&node.args).filter(|it| it.iter().all(is_a_short_list))?;
                let literals = &mut self.linker.program.literals;
                let items: Vec<_> = lists.into_iter().flat_map(|it| literals.items(it)).copied().collect();
                literals.list(&items).ok().filter(is_a_short_list)
            }
            Op::Field => self.printed(node),
            Op::Call => self.known_call(node),
            _ => literal(self.linker, node),
        }
    }

    fn all_known(&mut self, nodes: &[Node]) -> Option<Vec<Value>> {
        nodes.iter().map(|it| self.known(it)).collect()
    }

    /// A field that play never changes, of a thing that is named.
    fn printed(&mut self, node: &Node) -> Option<Value> {
        let thing = self.known(&node.args[0])?;
        let program = &self.linker.program;
        let field = Some(&program.fields[node.target]).filter(|it| !it.changes && it.kinds.hold(thing))?;
        let place = program.first_things.binary_search_by_key(&thing.row(), |it| it.0.row()).ok()?;
        Some(program.origins[program.first_things[place].1].cells[field.offset]).filter(|&it| it != Value::ABSENT)
    }

    fn known_call(&mut self, call: &Node) -> Option<Value> {
        let Function { parameters, code, .. } = self.inlinable(call)?;
        let body = &code.args.first().filter(|it| it.op == Op::Return)?.args[0];
        let arguments = call.args.iter().map(|it| self.known(it).map(Local::Known)).collect::<Option<Vec<_>>>()?;
        let outer = std::mem::replace(&mut self.locals, parameters.iter().copied().zip(arguments).collect());
        self.inlining += 1;
        let value = self.known(body);
        (self.inlining, self.locals) = (self.inlining - 1, outer);
        self.steps += value.is_some() as u32;
        value
    }
}
