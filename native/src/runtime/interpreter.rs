//! The loop that runs instructions. Calls between functions stay inside it.
//!
//! Its speed goes by the processor's instructions for each of ours, so rare cases are left to functions that are cold.
//! It trusts types to say what is a list, a zone or a point. In a file that lies, it reads some other cell or gives up.

use super::calls::Caller;
use super::lists::place_in;
use super::machine::{Machine, WINDOW};
use super::numbers::finite;
use crate::code::{Gathering, Instruction as I, Label, Source};
use crate::document::Op;
use crate::exit::{Exit, Flow, rarely, sure};
use crate::program::{Body, cell};
use crate::value::{Atom, Record, Value};

#[inline(always)]
fn present(value: Value) -> Flow {
    if value == Value::ABSENT { rarely(Exit::Fault) } else { Ok(value) }
}

impl<'p> Machine<'p> {
    /// The function that a call comes to, if nothing listens to its event or keeps track of it just now.
    #[inline(always)]
    fn unheard_body(&self, index: usize, first: Value, arguments: usize) -> Option<usize> {
        let event = &self.program.events[index];
        if event.is_tracked || event.is_turn || event.hooks.is_some_and(|it| self.may_have_listeners(it)) {
            return None;
        }
        let body = match event.body {
            Body::Function(function) => function,
            Body::Method if arguments > 0 => self.method(event, first)?,
            _ => return None,
        };
        let entry = &self.program.functions[body];
        (entry.parameters == arguments && !entry.is_remembered).then_some(body)
    }

    #[inline(always)]
    fn field(&self, thing: Value, source: &Source) -> Flow {
        match self.game.cells.get(thing.row() + source.offset as usize) {
            Some(&value) if source.kinds.hold_thing(thing) => present(value),
            _ => rarely(Exit::Fault),
        }
    }

    #[inline(always)]
    fn pile(&self, zone: Value) -> Flow {
        self.game.zones.get(zone.index()).map_or_else(|| rarely(Exit::Unsure), |it| present(it.contents))
    }

    /// For an item that nothing else equals.
    #[inline(always)]
    fn holds(&mut self, list: Value, item: Value) -> Flow<bool> {
        self.fuel -= list.size() as i64 >> 3;
        let items = self.heap.cells.get(list.start()..list.start() + list.size());
        let Some(items) = items else { return rarely(Exit::Unsure) };
        // Four at a time take one branch.
        let (fours, rest) = items.as_chunks::<4>();
        Ok(fours.iter().any(|four| four.iter().fold(false, |any, &it| any | (it == item)))
            || rest.iter().any(|it| it.bits() == item.bits()))
    }

    #[inline(always)]
    fn coordinate(&self, from: Value, place: u8) -> Flow<f64> {
        self.heap.get(from, place as usize).map(Value::as_real_unchecked)
    }

    #[inline(never)]
    pub(super) fn interpret(&mut self, registers: &mut [Value], mut function: u32, next: Label) -> Flow {
        let (floor, mut first, mut next) = (self.callers.len(), 0, next as usize);
        let mut code = self.program.code_of(&self.program.functions[function as usize]);
        'function: loop {
            let Some(window) = registers.get_mut(first..).and_then(<[Value]>::first_chunk_mut::<WINDOW>) else {
                return rarely(Exit::Unsure);
            };
            macro_rules! r {
                ($register:expr) => {
                    window[$register as usize]
                };
            }
            macro_rules! read {
                ($source:expr) => {
                    if $source.offset == 0 { r!($source.register) } else { self.field(r!($source.register), $source)? }
                };
            }
            macro_rules! end_list {
                ($to:expr) => {{
                    let mark = r!($to).index();
                    r!($to) = if mark == self.scratch.len() { Value::EMPTY } else { self.gathered_list(mark)? }
                }};
            }
            macro_rules! then_end {
                () => {
                    if let I::EndGathering { to, gathering: Gathering::List } = code[next as Label as usize] {
                        next += 1;
                        end_list!(to)
                    }
                };
            }
            macro_rules! step {
                ($item:expr, $rest:expr, $target:expr) => {{
                    let left = r!($rest);
                    if left.size() > 0 {
                        (r!($item), r!($rest), next) = (self.heap.get(left, 0)?, left.rest(), $target as usize);
                    }
                }};
            }
            // A loop's end very often follows, and looking for it costs less than a turn of this loop.
            macro_rules! then_next {
                () => {
                    if let I::Next { item, rest, target } = code[next as Label as usize] {
                        next += 1;
                        step!(item, rest, target)
                    }
                };
            }
            macro_rules! jump {
                ($holds:expr, $when:expr, $target:expr) => {
                    if ($holds) == $when {
                        next = $target as usize;
                        then_next!()
                    }
                };
            }
            macro_rules! whole {
                ($to:expr, $a:expr, $b:expr, $checked:ident, $op:expr) => {
                    r!($to) = match $a.as_ints($b).and_then(|(a, b)| a.$checked(b)) {
                        Some(number) => Value::int(number),
                        None => self.rare_arithmetic($op, $a, $b)?,
                    }
                };
            }
            macro_rules! reals {
                ($to:expr, |$($operand:ident),+| $formula:expr) => {{
                    let formula = |$($operand: f64),+| $formula;
                    r!($to) = match formula($(r!($operand).as_real_unchecked()),+) {
                        result if result.is_finite() => Value::real(result),
                        _ => finite(formula($(self.rare_real(r!($operand))?),+))?,
                    }
                }};
            }
            macro_rules! wait {
                ($to:expr) => {
                    self.callers.push(Caller {
                        code,
                        function,
                        first: first as u32,
                        depth: self.depth,
                        next: next as Label,
                        to: $to,
                    })
                };
            }
            macro_rules! call {
                ($to:expr, $base:expr, $function:expr) => {{
                    let entry = &self.program.functions[$function as usize];
                    wait!($to);
                    self.open_call(&mut window[$base as usize..], entry)?;
                    (code, function, next) = (self.program.code_of(entry), $function as u32, 0);
                    first += $base as usize;
                    continue 'function;
                }};
            }
            macro_rules! give {
                ($result:expr) => {{
                    let result = $result;
                    if self.callers.len() <= floor {
                        return Ok(result);
                    }
                    let Some(caller) = self.callers.pop() else { return Ok(result) };
                    (code, function, next, self.depth) =
                        (caller.code, caller.function, caller.next as usize, caller.depth);
                    first = caller.first as usize;
                    registers[first + caller.to as usize] = result;
                    if let I::JumpIs { ref a, value, when, target } = code[next]
                        && (a.register, a.offset) == (caller.to, 0)
                    {
                        next = if (result == value) == when { target as usize } else { next + 1 };
                    }
                    continue 'function;
                }};
            }
            macro_rules! waited {
                ($to:expr, $base:expr, $result:expr) => {
                    match $result? {
                        Value::PAUSE => {
                            wait!($to);
                            return self.pause(registers, first + $base as usize, floor);
                        }
                        result => {
                            registers[first + $to as usize] = result;
                            continue 'function;
                        }
                    }
                };
            }
            macro_rules! recall {
                ($to:expr, $base:expr, $function:expr, $argument:expr) => {
                    if let Some(value) = self.recent_value($function as usize, $argument) {
                        r!($to) = value
                    } else {
                        r!($base) = $argument;
                        waited!($to, $base, self.recall(&mut registers[first + $base as usize..], $function as usize))
                    }
                };
            }
            loop {
                let instruction = &code[next as Label as usize];
                next += 1;
                match *instruction {
                    I::Constant { to, value } => r!(to) = value,
                    I::Copy { to, from } => r!(to) = r!(from),
                    I::Copies { to, from } => {
                        r!(to[0]) = r!(from[0]);
                        r!(to[1]) = r!(from[1]);
                    }
                    I::State { to, cell } => r!(to) = self.game.cells[cell as usize],
                    I::SetState { from, cell } => self.game.cells[cell as usize] = r!(from),
                    I::Field { to, ref from } => r!(to) = self.field(r!(from.register), from)?,
                    I::Cell { to, cell } => r!(to) = present(self.game.cells[cell as usize])?,
                    I::SetField { from, ref to } => {
                        let thing = r!(to.register);
                        sure(to.kinds.hold(thing))?;
                        self.alive(thing)?;
                        self.set_cell(thing, to.offset as usize, r!(from));
                    }
                    I::Contents { to, ref zone } => r!(to) = self.pile(read!(zone))?,
                    I::ContentsOf { to, zone } => r!(to) = self.pile(zone)?,
                    I::Count { to, ref list } => r!(to) = Value::number(read!(list).size()),
                    I::CountIn { to, ref zone } => r!(to) = Value::number(self.pile(read!(zone))?.size()),
                    I::AddCountIn { to, a, ref zone } => {
                        let count = Value::number(self.pile(read!(zone))?.size());
                        whole!(to, r!(a), count, checked_add, Op::Add)
                    }
                    I::Part { to, list, place } => {
                        sure((place as usize) < r!(list).size())?;
                        r!(to) = self.heap.get(r!(list), place as usize)?;
                    }
                    I::Item { to, list, ref place } => {
                        let place = place_in(r!(list), read!(place))?;
                        r!(to) = self.heap.at(r!(list), place)
                    }
                    I::Entry { to, ref map, key } => r!(to) = self.entry(read!(map), r!(key))?,
                    I::EntryOf { to, ref map, key } => r!(to) = self.entry(read!(map), key)?,
                    I::Every { to, kind } => r!(to) = self.game.every[kind as usize],
                    I::Owner { to, thing, is_needed } => match self.quick_owner(r!(thing))? {
                        Value::NONE if is_needed => return rarely(Exit::NoOwner),
                        owner => r!(to) = owner,
                    },
                    I::Some { to, ref from, is_owner } => match read!(from) {
                        Value::NONE => return rarely(if is_owner { Exit::NoOwner } else { Exit::Fault }),
                        value => r!(to) = value,
                    },
                    I::Cast { to, from, kinds } if kinds.hold(r!(from)) => r!(to) = r!(from),
                    I::Cast { .. } => return rarely(Exit::Fault),
                    I::LabelOf { to, from } => match r!(from) {
                        thing if thing.is_thing() => r!(to) = self.cell(thing, cell::LABEL),
                        other => r!(to) = self.unary(Op::Label, other)?,
                    },
                    I::DesignOf { to, from } => {
                        r!(to) = if r!(from).is_thing() { self.design_of(r!(from)) } else { Value::NONE }
                    }
                    I::List { to, base, count } => {
                        r!(to) = self.heap.list(&window[base as usize..][..count as usize])?
                    }
                    I::Message { to, base, words } => r!(to) = self.heap.filled(words, &window[base as usize..])?,
                    I::WriteDown { to, from, free } => match r!(from) {
                        value if !value.is_record() && !self.keeps_veils() => r!(to) = value,
                        value => waited!(to, free, self.written_down(&mut registers[first + free as usize..], value)),
                    },
                    I::WriteDownField { to, ref from, field, free } => match self.field(r!(from.register), from)? {
                        value if !value.is_record() && !self.keeps_veils() => r!(to) = value,
                        _ => {
                            let operands = [r!(from.register), Value::FALSE];
                            let stack = &mut registers[first + free as usize..];
                            waited!(to, free, self.veil(stack, Op::VeilField, field as usize, &operands))
                        }
                    },

                    I::Add { to, a, b } => whole!(to, r!(a), r!(b), checked_add, Op::Add),
                    I::AddInt { to, a, b } => whole!(to, r!(a), Value::int(b), checked_add, Op::Add),
                    I::Subtract { to, a, b } => whole!(to, r!(a), r!(b), checked_sub, Op::Subtract),
                    I::Multiply { to, a, b } => whole!(to, r!(a), r!(b), checked_mul, Op::Multiply),
                    I::Divide { to, a, b } => match r!(a).as_ints(r!(b)) {
                        Some((a @ 0.., b @ 1..)) => r!(to) = Value::int(a / b),
                        _ => r!(to) = self.rare_arithmetic(Op::Divide, r!(a), r!(b))?,
                    },
                    I::Real { to, a } => r!(to) = Value::real(self.real(r!(a))?),
                    I::AddReal { to, a, b } => reals!(to, |a, b| a + b),
                    I::SubtractReal { to, a, b } => reals!(to, |a, b| a - b),
                    I::MultiplyReal { to, a, b } => reals!(to, |a, b| a * b),
                    I::DivideReal { to, a, b } => r!(to) = finite(self.real(r!(a))? / self.real(r!(b))?)?,
                    I::MultiplyAdd { to, a, b, c, sign } => reals!(to, |a, b, c| a * b + c * sign),
                    I::Scale { to, a, times, plus } => reals!(to, |a| a * times + plus),
                    I::Shrink { to, a, by, plus } => reals!(to, |a| a / by + plus),
                    I::Sqrt { to, a } => r!(to) = finite(self.real(r!(a))?.sqrt())?,
                    I::Abs { to, a } => r!(to) = self.abs(r!(a))?,
                    I::Extreme { to, a, b, is_larger } => {
                        let (a, b) = (r!(a), r!(b));
                        r!(to) = if if is_larger { self.less(a, b)? } else { self.less(b, a)? } { b } else { a };
                    }
                    I::Centre { to, ref shape } => r!(to) = Value::record(Record::Point, read!(shape).start(), 2),
                    I::Coordinate { to, ref from, place } => r!(to) = self.heap.get(read!(from), place as usize)?,
                    I::Coordinates { to, a, b, place, sign, drops_sign, times, plus } => {
                        let sum = self.coordinate(r!(a), place)? + self.coordinate(r!(b), place)? * sign as f64;
                        r!(to) = Value::real(
                            f64::from_bits(sum.to_bits() & u64::MAX >> drops_sign as u32) * times as f64 + plus,
                        )
                    }
                    I::AddCoordinate { to, a, from, place, times } => {
                        let b = self.coordinate(r!(from), place)? * times;
                        reals!(to, |a| a + b)
                    }
                    I::Point { to, x, y } => r!(to) = self.point(r!(x), r!(y))?,
                    I::Join { to, a, b } => r!(to) = self.joined(r!(a), r!(b))?,
                    I::Unary { op, to, a } => r!(to) = self.unary(op, r!(a))?,
                    I::Binary { op, to, a, b } => r!(to) = self.binary(op, r!(a), r!(b))?,
                    I::Routine { op, to, base, count, index } => {
                        let (operands, free) = registers[first + base as usize..].split_at_mut(count as usize);
                        waited!(to, base, self.routine(free, op, index as usize, operands))
                    }

                    I::Jump { target } => next = target as usize,
                    I::JumpIs { ref a, value, when, target } => jump!(read!(a) == value, when, target),
                    I::JumpEqual { ref a, ref b, when, target } => jump!(self.equal(read!(a), read!(b))?, when, target),
                    I::JumpLess { a, b, when, target } => jump!(self.less(r!(a), r!(b))?, when, target),
                    I::JumpLessInt { ref a, b, when, target } => {
                        jump!(self.less(read!(a), Value::int(b))?, when, target)
                    }
                    I::JumpLessReal { a, b, sign, when, target } => {
                        jump!(self.real(r!(a))? * (sign as f64) < b, when, target)
                    }
                    I::JumpKind { a, kinds, when, target } => jump!(kinds.hold(r!(a)), when, target),
                    I::JumpContains { ref item, ref list, when, target } => {
                        let item = read!(item);
                        jump!(self.position(read!(list), item)?.is_some(), when, target)
                    }
                    I::JumpHolds { ref item, ref list, when, target } => {
                        let item = read!(item);
                        jump!(self.holds(read!(list), item)?, when, target)
                    }
                    I::JumpSame { ref a, ref b, when, target } => jump!(read!(a) == read!(b), when, target),
                    I::JumpHas { item, ref list, when, target } => {
                        jump!(self.holds(read!(list), item)?, when, target)
                    }
                    I::JumpText { ref a, text, when, target } => match read!(a) {
                        value if value.is(Atom::Text) => jump!(value == text, when, target),
                        value => jump!(self.is_this_text(value, text)?, when, target),
                    },
                    I::JumpInside { thing, ref zone, when, target } => {
                        let zone = read!(zone);
                        jump!(r!(thing).is_thing() && self.cell(r!(thing), cell::ZONE) == zone, when, target)
                    }
                    I::JumpHeard { event, hooks, work, when, target } => {
                        self.work -= work as i64;
                        let is_busy = || work > 0 && self.game.busy.iter().any(|it| it.event == Some(event as usize));
                        jump!(self.game.listening[hooks as usize].size() > 0 || is_busy(), when, target)
                    }

                    I::Loop { item, rest, ref list, steps, target, is_a_zone } => {
                        let list = if is_a_zone { self.pile(read!(list))? } else { read!(list) };
                        if list.size() == 0 {
                            next = target as usize;
                            then_end!()
                        } else {
                            self.spend(list.size() * steps as usize)?;
                            (r!(item), r!(rest)) = (self.heap.get(list, 0)?, list.rest());
                        }
                    }
                    I::Next { item, rest, target } => step!(item, rest, target),
                    I::Spend { steps } => self.spend(steps as usize)?,
                    I::Charge { value } if r!(value).is(Atom::Text) => {
                        self.toil(self.program.texts[r!(value).index()].len() / 32)?
                    }
                    I::Charge { value } => self.charge(r!(value), 0)?,
                    I::StartGathering { mark } => r!(mark) = Value::number(self.scratch.len()),
                    I::Gather { item } => {
                        self.scratch.push(r!(item));
                        then_next!()
                    }
                    I::EndGathering { to, gathering: Gathering::List } => end_list!(to),
                    I::EndGathering { to, gathering: Gathering::Map } => r!(to) = self.gathered_map(r!(to).index())?,

                    I::Call { to, base, function: callee } => call!(to, base, callee),
                    I::Recall { to, base, function: callee } => recall!(to, base, callee, r!(base)),
                    I::RecallFor { to, base, ref argument, is_needed, function: callee } => match read!(argument) {
                        Value::NONE if is_needed => return rarely(Exit::Fault),
                        argument => recall!(to, base, callee, argument),
                    },
                    I::Steady { to, arguments, free, number, function: callee } => {
                        let key = [r!(arguments[0]), r!(arguments[1]), r!(arguments[2])];
                        if let Some(value) = self.kept_result(number, key) {
                            r!(to) = if value == Value::ABSENT { self.kept_list(number, key)? } else { value }
                        } else {
                            let stack = &mut registers[first + free as usize..];
                            waited!(to, free, self.work_out(stack, callee as usize, number, key))
                        }
                    }
                    I::Fire { to, base, count, event } => {
                        if let Some(body) = self.unheard_body(event as usize, r!(base), count as usize) {
                            call!(to, base, body)
                        }
                        let (arguments, free) = registers[first + base as usize..].split_at_mut(count as usize);
                        waited!(to, base, self.invoke(free, event as usize, arguments))
                    }
                    I::Return { value } => give!(r!(value)),
                    I::ReturnConstant { value } => give!(value),
                    I::Fail => return rarely(Exit::Fault),
                    I::GiveUp => return rarely(Exit::Unsure),
                }
            }
        }
    }
}
