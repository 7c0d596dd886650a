//! Finds the steady values. They read only fields and `every`, so they give the same result until one of those changes.

use crate::code::STEADY_ARGUMENTS;
use crate::document::{Node, Op, Sort};
use crate::linking::Linker;
use crate::lowering::plain_body;
use crate::program::Body;

/// A kept result is charged no depth, so this must stay within the margin below Python's limit.
const DEEPEST: u32 = 16;
const MOST_SUBJECTS: usize = 32;
const MOST_STEADY_VALUES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Field(usize),
    /// Which things there are of a kind.
    Every(usize),
}

#[derive(Clone, Default)]
struct Reading {
    subjects: Vec<Subject>,
    depth: u32,
}

#[derive(Clone)]
enum Finding {
    Unknown,
    /// Also while it is being looked into, so that none that calls itself is steady.
    ReadsMore,
    Reads(Reading),
}

/// Whether it goes by its operands alone, and by what no play changes.
#[rustfmt::skip]
fn reads_nothing(op: Op) -> bool {
    use Op::*;
    matches!(op,
        Const | Constant | Thing | Option | Local | Players | List | Map | Part | Gather | Clause | Not | And | Or
        | Choose | Some | IsNone | IsKind | IsThing | Cast | Equal | Unequal | Less | LessEqual | Greater
        | GreaterEqual | Within | Add | Subtract | Multiply | Divide | Remainder | Ratio | Abs | Floor | Ceil | Round
        | Count | Sum | Min | Max | Lesser | Larger | Any | All | First | Last | Reversed | Unique | Item | Entry
        | Keys | Values | HasKey | Contains | Span | Join | Remove | Position | Take | Drop | Label | Name | Seat
        | Design | DesignOf | Block | Let | Set | If | For | While | Break | Continue | Return | Fail)
}

impl Linker<'_> {
    /// Numbers them, and tells each field and kind which of them read it. Hooks still adjust a kept result.
    pub fn find_steady_values(&mut self) {
        let functions = &self.document.rulebook.functions;
        let mut findings = vec![Finding::Unknown; functions.len()];
        for event in 0..self.program.events.len() {
            let event = &self.program.events[event];
            let (Sort::Value, Body::Function(index)) = (event.sort, event.body) else { continue };
            if self.program.steady_values < MOST_STEADY_VALUES
                && !self.remembered[index]
                && functions[index].parameters.len() <= STEADY_ARGUMENTS
                && (!self.is_small[index] || functions[index].code.any(&mut |it| it.op == Op::Every))
                && let Some(reading) = self.reading_of(index, &mut findings, 0)
            {
                let number = self.program.steady_values as u16;
                for subject in reading.subjects {
                    match subject {
                        Subject::Field(field) => self.program.fields[field].readers.push(number),
                        Subject::Every(kind) => self.program.kinds[kind].readers.push(number),
                    }
                }
                self.steady.insert(index, number);
                self.is_small[index] = false;
                self.program.steady_values += 1;
            }
        }
    }

    fn reading_of(&self, function: usize, findings: &mut [Finding], depth: u32) -> Option<Reading> {
        match &findings[function] {
            _ if self.remembered[function] => return Some(Reading::default()),
            Finding::Reads(reading) => return Some(reading.clone()),
            Finding::Unknown if depth < DEEPEST => findings[function] = Finding::ReadsMore,
            _ => return None,
        }
        let mut reading = Reading::default();
        self.read(&self.document.rulebook.functions[function].code, &mut reading, findings, depth)?;
        findings[function] = Finding::Reads(reading.clone());
        Some(reading)
    }

    fn read(&self, node: &Node, reading: &mut Reading, findings: &mut [Finding], depth: u32) -> Option<()> {
        let subjects = match node.op {
            Op::Field => vec![Subject::Field(node.target)],
            Op::Every => vec![Subject::Every(node.target)],
            Op::Call => {
                let called = self.reading_of(plain_body(&self.program.events[node.target])?, findings, depth + 1)?;
                reading.depth = reading.depth.max(called.depth + 1);
                called.subjects
            }
            op => reads_nothing(op).then(Vec::new)?,
        };
        for subject in subjects {
            if !reading.subjects.contains(&subject) {
                reading.subjects.push(subject);
            }
        }
        (reading.subjects.len() <= MOST_SUBJECTS && reading.depth < DEEPEST).then_some(())?;
        node.args.iter().try_for_each(|it| self.read(it, reading, findings, depth))
    }
}
