//! Calls a function from the runtime, and remembers the values that play cannot change.

use super::frames::Frame;
use super::machine::{Arguments, Machine, WINDOW};
use crate::code::{Code, Function, Label, MOST_REGISTERS, Register};
use crate::exit::{DEPTH, Exit, Flow, STEPS, sure};
use crate::value::{Atom, Record, Value};

const MOST_REMEMBERED: usize = 200_000;
const MOST_LISTS: usize = 10_000;
const LONGEST_KEY: usize = 64;
const WORK_OF_A_REMEMBERED_STEP: i64 = 4;

/// A function that waits for the one that it has called.
#[derive(Clone, Copy)]
pub struct Caller<'p> {
    pub code: &'p Code,
    pub function: u32,
    /// Where its registers start.
    pub first: u32,
    pub depth: u32,
    pub next: Label,
    pub to: Register,
}

pub struct Remembered {
    value: Value,
    /// What Python may charge a game for it, and the last game that has paid.
    work: i64,
    paid_by: u64,
}

/// A remembered value of at most one argument that this game has paid for. Finding one needs no hashing.
#[derive(Clone, Copy)]
pub struct Recent {
    key: (usize, Value, u64),
    value: Value,
}

impl Recent {
    pub const SLOTS: usize = 2048;
    pub const UNUSED: Self = Self { key: (usize::MAX, Value::NONE, 0), value: Value::NONE };
}

impl<'p> Machine<'p> {
    #[inline]
    pub fn call(&mut self, stack: &mut [Value], function: usize, arguments: &[Value]) -> Flow {
        let entry = &self.program.functions[function];
        sure(arguments.len() == entry.parameters && stack.len() >= WINDOW)?;
        self.has_stack()?;
        // A copy of a fixed size needs no call.
        match *arguments {
            [a] => stack[0] = a,
            [a, b] => stack[..2].copy_from_slice(&[a, b]),
            [a, b, c] => stack[..3].copy_from_slice(&[a, b, c]),
            [a, b, c, d] => stack[..4].copy_from_slice(&[a, b, c, d]),
            [a, b, c, d, e] => stack[..5].copy_from_slice(&[a, b, c, d, e]),
            [a, b, c, d, e, f] => stack[..6].copy_from_slice(&[a, b, c, d, e, f]),
            _ => stack[..arguments.len()].copy_from_slice(arguments),
        }
        if entry.is_remembered { self.recall(stack, function) } else { self.enter(stack, function) }
    }

    /// Charges for a call whose arguments are the first registers.
    #[inline(always)]
    pub(super) fn open_call(&mut self, stack: &mut [Value], entry: &Function) -> Flow<()> {
        self.fuel -= entry.steps;
        sure(self.fuel >= 0 && self.depth < DEPTH)?;
        if entry.may_pause {
            clear_locals(stack, entry)?;
        }
        self.depth += entry.depth;
        Ok(())
    }

    #[inline(always)]
    fn enter(&mut self, stack: &mut [Value], function: usize) -> Flow {
        let depth = self.depth;
        self.open_call(stack, &self.program.functions[function])?;
        let result = self.execute(stack, function, 0);
        self.depth = depth;
        result
    }

    /// Runs a function from one of its instructions.
    #[inline(always)]
    pub(super) fn execute(&mut self, stack: &mut [Value], function: usize, next: Label) -> Flow {
        let floor = self.callers.len();
        self.interpret(stack, function as u32, next).inspect_err(|_| self.callers.truncate(floor))
    }

    /// Keeps the registers of the callers above `floor`, up to `end`, and of each up to its callee's.
    #[cold]
    pub(super) fn pause(&mut self, stack: &[Value], mut end: usize, floor: usize) -> Flow {
        while self.callers.len() > floor
            && let Some(Caller { function, first, next, to, .. }) = self.callers.pop()
        {
            let registers = self.heap.list(&stack[first as usize..std::mem::replace(&mut end, first as usize)])?;
            self.unwound.push(Frame::Function { function: function as usize, next, to, registers });
        }
        Ok(Value::PAUSE)
    }

    #[inline(always)]
    pub(super) fn recent_value(&self, function: usize, first: Value) -> Option<Value> {
        let recent = &self.recent[first.slot(function, Recent::SLOTS)];
        (recent.key == (function, first, self.games_started)).then_some(recent.value)
    }

    fn keep_recent(&mut self, function: usize, first: Value, value: Value) {
        self.recent[first.slot(function, Recent::SLOTS)] = Recent { key: (function, first, self.games_started), value };
    }

    /// Whether it means the same in every game.
    #[inline]
    pub(super) fn lasts(&self, it: Value) -> bool {
        it.is_simple() && !it.is(Atom::Zone) && !(it.is_thing() && self.program.is_made_in_play(it))
    }

    /// None if an argument may mean something else in another game. A list goes by a number for its items.
    fn key_of(&mut self, function: usize, arguments: &[Value]) -> Option<(usize, [Value; 4])> {
        let mut key = [Value::ZERO; 4];
        for (part, argument) in key.get_mut(..arguments.len())?.iter_mut().zip(arguments) {
            *part = if argument.is_a(Record::List) && argument.size() <= LONGEST_KEY {
                let items = Some(self.heap.items(*argument)).filter(|it| it.iter().all(|&it| self.lasts(it)))?;
                let (count, lists) = (self.lists_in_keys.len(), &mut self.lists_in_keys);
                let known = lists.get(items).copied();
                let number =
                    known.or_else(|| (count < MOST_LISTS).then(|| *lists.entry(items.into()).or_insert(count)))?;
                Value::record(Record::List, number, 0)
            } else {
                Some(*argument).filter(|&it| self.lasts(it))?
            };
        }
        Some((function, key))
    }

    /// A value that reads nothing that play can change is worked out once for all games.
    #[inline(never)]
    pub(super) fn recall(&mut self, stack: &mut [Value], function: usize) -> Flow {
        if self.program.functions[function].is_a_formula && !stack[0].is_record() {
            let (first, value) = (stack[0], self.enter(stack, function)?);
            if !value.is_record() {
                self.keep_recent(function, first, value);
            }
            return Ok(value);
        }
        let arguments = &stack[..self.program.functions[function].parameters];
        arguments.iter().filter(|it| it.is_a(Record::List)).try_for_each(|&it| self.charge(it, 0))?;
        let key = self.key_of(function, arguments);
        if let Some(known) = key.and_then(|it| self.remembered.get_mut(&it)) {
            if std::mem::replace(&mut known.paid_by, self.games_started) != self.games_started {
                (self.work, self.paid_once) = (self.work - known.work, self.paid_once + known.work);
            }
            let value = known.value;
            if arguments.len() <= 1 && !stack[0].is_record() {
                self.keep_recent(function, stack[0], value);
            }
            return Ok(value);
        }
        let (fuel, work, paid) = (std::mem::replace(&mut self.fuel, STEPS), self.work, self.paid_once);
        let result = self.enter(stack, function);
        self.work -= (STEPS - self.fuel) * WORK_OF_A_REMEMBERED_STEP;
        sure(std::mem::replace(&mut self.fuel, fuel) >= 0 && self.work >= 0)?;
        if let Some(key) = key
            && self.remembered.len() < MOST_REMEMBERED
            && let Some(value) = self.heap.lasting_copy(result?, 0)
        {
            self.remembered.insert(key, Remembered { value, work: work - self.work, paid_by: self.games_started });
            self.paid_once = paid + work - self.work;
        }
        result
    }

    /// Asks a question that changes nothing, and drops what was made for it, which keeps the processor's caches for
    /// better things. It has registers of its own, so that no frame is left pointing at what was dropped.
    #[inline(always)]
    pub(super) fn leaving_nothing(
        &mut self,
        stack: &mut [Value],
        ask: impl FnOnce(&mut Self, &mut [Value]) -> Flow<bool>,
    ) -> Flow<bool> {
        let mark = self.heap.mark();
        let answer = ask(self, stack.get_mut(MOST_REGISTERS..).ok_or(Exit::Unsure)?);
        self.heap.back_to(mark);
        answer
    }

    /// A list's items, out of the heap, to be passed on.
    #[inline]
    pub fn unpacked(&self, list: Value) -> Flow<Arguments> {
        Arguments::try_from(self.heap.items(super::lists::listed(list)?)).map_err(|_| Exit::Unsure)
    }
}

/// A paused frame keeps its registers, so none may still point to cells that have been dropped.
#[inline(never)]
fn clear_locals(stack: &mut [Value], entry: &Function) -> Flow<()> {
    stack.get_mut(entry.parameters..entry.registers).ok_or(Exit::Unsure).map(|it| it.fill(Value::ZERO))
}
