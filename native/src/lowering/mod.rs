//! Turns a function's tree into instructions.
//!
//! Registers are handed out like a stack, so all that a paused call must keep lies below its `base`. Small values are
//! written out where they are called, and what the options settle is worked out here.

mod arithmetic;
mod conditions;
mod constants;
mod expressions;
mod inlining;
mod jumps;
mod operands;
mod statements;

use rustc_hash::FxHashMap;

pub use arithmetic::is_a_formula;
pub use constants::literal;
pub use inlining::is_small;

use crate::code::{Function, Instruction, LONGEST_CODE, Label, MOST_REGISTERS, Register};
use crate::document::{Node, Op, Sort};
use crate::exit::{Flow, sure};
use crate::linking::Linker;
use crate::program::{Body, Event};
use crate::value::Value;

/// A step stands for so many nodes, where Python charges a long block as work.
const NODES_IN_A_STEP: usize = 200;

#[derive(Clone, Copy)]
enum Local {
    In(Register),
    Known(Value),
    /// In a guard that is written out, the list of its event's arguments. Only its parts are read.
    Arguments,
}

impl Local {
    fn put(self, to: Register) -> Instruction {
        match self {
            Self::In(from) => Instruction::Copy { to, from },
            Self::Known(value) => Instruction::Constant { to, value },
            Self::Arguments => Instruction::GiveUp,
        }
    }
}

/// What is done with the result of a value that is written out in the place of its call.
#[derive(Clone, Copy)]
enum Use {
    Into(Register),
    Jump { when: bool, target: Label },
}

type Locals = FxHashMap<usize, Local>;

struct Writer<'l, 'd> {
    linker: &'l mut Linker<'d>,
    code: Vec<Instruction>,
    /// Where each label stands. Jumps hold a label's number until the end.
    labels: Vec<Label>,
    locals: Locals,
    event_arguments: Vec<Local>,
    /// What seldom runs, each after its label. It goes at the end, so that the rest lies close together.
    asides: Vec<(Label, Vec<Instruction>)>,
    free: usize,
    registers: usize,
    /// For each loop around here, where `continue` and `break` go.
    loops: Vec<(Label, Label)>,
    line: u32,
    /// What one pass through the innermost loop, or the function, is charged.
    steps: u32,
    inlining: u32,
    /// Inside such a value: the use of its result, and where it ends.
    result: Option<(Use, Label)>,
    deepest: u32,
    /// Inside a text that rules can keep, which must always know what it hides.
    keeps_veils: bool,
}

pub fn lower(linker: &mut Linker, index: usize) -> Flow<Function> {
    let entry = &linker.document.rulebook.functions[index];
    let (parameters, is_remembered) = (entry.parameters.len(), linker.remembered[index]);
    sure(parameters < MOST_REGISTERS)?;
    let mut writer = Writer {
        linker,
        code: Vec::new(),
        labels: Vec::new(),
        locals: entry.parameters.iter().enumerate().map(|(place, &it)| (it, Local::In(place as Register))).collect(),
        event_arguments: Vec::new(),
        asides: Vec::new(),
        free: parameters,
        registers: parameters,
        loops: Vec::new(),
        line: entry.at,
        steps: 1,
        inlining: 0,
        result: None,
        deepest: 0,
        keeps_veils: false,
    };
    if entry.example {
        writer.emit(Instruction::GiveUp);
    } else {
        writer.statement(&entry.code)?;
        writer.emit(Instruction::ReturnConstant { value: Value::NONE });
    }
    for (label, aside) in std::mem::take(&mut writer.asides) {
        writer.place(label);
        writer.code.extend(aside);
    }
    let may_pause = writer.acts(&entry.code);
    let Writer { mut code, labels, registers, steps, deepest, linker, .. } = writer;
    sure(code.len().max(labels.len()) < LONGEST_CODE)?;
    code.iter_mut().filter_map(Instruction::target_mut).for_each(|target| *target = labels[*target as usize]);
    linker.count_links(code.len())?;
    jumps::shorten(&mut code);
    let start = linker.program.code.len();
    linker.program.code.append(&mut code);
    Ok(Function {
        start,
        parameters,
        registers,
        steps: steps as i64,
        depth: 1 + deepest,
        may_pause,
        is_remembered,
        is_a_formula: linker.is_a_formula[index],
    })
}

/// The function of an event that can be called as it is.
pub fn plain_body(event: &Event) -> Option<usize> {
    match event.body {
        Body::Function(function) if event.hooks.is_none() && !event.is_tracked && !event.is_turn => Some(function),
        _ => None,
    }
}

impl<'d> Writer<'_, 'd> {
    fn emit(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        (self.labels.len() - 1) as Label
    }

    fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.code.len() as Label;
    }

    fn register(&mut self) -> Flow<Register> {
        self.free += 1;
        self.registers = self.registers.max(self.free);
        sure(self.free < MOST_REGISTERS && self.code.len() < LONGEST_CODE)?;
        Ok(self.free as Register - 1)
    }

    /// Writes instructions that have no label among them, to be reached at `start` and to go on at `end`.
    fn aside(&mut self, start: Label, end: Label, write: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let first = self.code.len();
        write(self)?;
        self.emit(Instruction::Jump { target: end });
        self.asides.push((start, self.code.split_off(first)));
        Ok(())
    }

    /// Writes something on a node's line, and then frees the registers that it took.
    fn scoped<T>(&mut self, node: &Node, write: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let (free, line) = (self.free, self.line);
        self.line = node.at.unwrap_or(line);
        let result = write(self)?;
        (self.free, self.line) = (free, line);
        Ok(result)
    }

    /// Whether working it out can change the game.
    fn acts(&self, node: &Node) -> bool {
        use Op::*;
        node.any(&mut |part| match part.op {
            Call => self.linker.program.events[part.target].sort != Sort::Value,
            SetState | SetField | SetOwner | New | Destroy | Say | Reveal | Effect | Keep | KeepForever | Stop
            | Finish | Move => true,
            AskOne | Ask | Secretly | Offer | Roll | Random | Shuffled | Shuffle | Resolve | Proceed | AskPlace
            | Todo | Window => true,
            _ => false,
        })
    }

    /// Where a node's value is already, if it only names one.
    fn local(&self, node: &Node) -> Option<Local> {
        match node.op {
            Op::Local => self.locals.get(&node.target).copied(),
            Op::Part if matches!(self.local(node.args.first()?)?, Local::Arguments) => {
                self.event_arguments.get(usize::try_from(node.value.whole()?).ok()?).copied()
            }
            _ => None,
        }
    }

    fn plain_call(&self, to: Register, base: Register, index: usize) -> Instruction {
        let function = index as u32;
        if self.linker.remembered[index] {
            Instruction::Recall { to, base, function }
        } else {
            Instruction::Call { to, base, function }
        }
    }
}
