//! Writes small values out in the place of their calls, and with them the guards of their `adjust` hooks.

use super::{Local, Locals, Use, Writer, plain_body};
use crate::code::{Instruction as I, Label, Register};
use crate::document::{self, Node, Op, Sort};
use crate::exit::{Exit, Flow};
use crate::program::Body;
use crate::value::Value;

const LARGEST_INLINED: usize = 70;
const DEEPEST_INLINING: u32 = 4;
const MOST_GUARDS: usize = 8;
const WORK_OF_A_HOOK: u32 = 100;

/// Whether a function could be written out where it is called. Its parameters would be its caller's own registers.
pub fn is_small(entry: &document::Function) -> bool {
    let sets_a_parameter = |it: &Node| it.op == Op::Set && entry.parameters.contains(&it.target);
    entry.code.size() <= LARGEST_INLINED && !entry.code.any(&mut |it| sets_a_parameter(it))
}

fn runs_rules(op: Op) -> bool {
    matches!(op, Op::Call | Op::Can | Op::Offers | Op::LookUp | Op::Text)
}

impl<'d> Writer<'_, 'd> {
    fn fits(&self, function: usize, arguments: usize, depth: u32) -> Option<&'d document::Function> {
        let entry = &self.linker.document.rulebook.functions[function];
        let is_small = self.linker.is_small[function] && !self.linker.remembered[function];
        (is_small && depth < DEEPEST_INLINING && entry.parameters.len() == arguments).then_some(entry)
    }

    fn inlinable_at(&self, call: &Node, depth: u32) -> Option<&'d document::Function> {
        let event = self.linker.program.events.get(call.target).filter(|_| call.op == Op::Call)?;
        self.fits(plain_body(event).filter(|_| event.sort == Sort::Value)?, call.args.len(), depth)
    }

    /// The small value that is called here.
    pub(super) fn inlinable(&self, call: &Node) -> Option<&'d document::Function> {
        self.inlinable_at(call, self.inlining)
    }

    pub(super) fn argument_locals(&mut self, call: &Node) -> Flow<Vec<Local>> {
        let local = |it| self.known(it).map_or_else(|| self.operand(it).map(Local::In), |it| Ok(Local::Known(it)));
        call.args.iter().map(local).collect()
    }

    pub(super) fn inlined(&mut self, call: &Node, result: Use) -> Flow<()> {
        let (entry, arguments) = (self.inlinable(call).ok_or(Exit::Unsure)?, self.argument_locals(call)?);
        self.write_out(entry, &arguments, result)
    }

    fn write_out(&mut self, entry: &document::Function, arguments: &[Local], result: Use) -> Flow<()> {
        let locals: Locals = entry.parameters.iter().copied().zip(arguments.iter().copied()).collect();
        self.linker.count_links(LARGEST_INLINED / 8)?;
        let (end, keeps_veils) = (self.label(), std::mem::take(&mut self.keeps_veils));
        let outer = (std::mem::replace(&mut self.locals, locals), self.result.replace((result, end)));
        self.inlining += 1;
        // Python charges only the functions that call others.
        if entry.code.any(&mut |it| runs_rules(it.op)) {
            (self.steps, self.deepest) = (self.steps + 1, self.deepest.max(self.inlining));
        }
        self.statement(&entry.code)?;
        self.emit(I::GiveUp);
        self.place(end);
        (self.inlining, (self.locals, self.result), self.keeps_veils) = (self.inlining - 1, outer, keeps_veils);
        Ok(())
    }

    /// The body and the hooks of a value that is called here, if it has one body and can be adjusted.
    pub(super) fn adjustable(&self, call: &Node) -> Option<(usize, usize)> {
        let event = &self.linker.program.events[call.target];
        let Body::Function(function) = event.body else { return None };
        let takes_them = self.linker.document.rulebook.functions[function].parameters.len() == call.args.len();
        (event.sort == Sort::Value && !event.is_tracked && takes_them).then_some((function, event.hooks?))
    }

    /// Whether it comes to instructions that run no function. It then cannot tell which hooks are busy.
    fn is_a_leaf(&mut self, entry: &document::Function, depth: u32) -> bool {
        self.linker.count_links(LARGEST_INLINED / 8).is_ok()
            && !entry.code.any(&mut |node| match self.inlinable_at(node, depth + 1) {
                Some(called) => !self.is_a_leaf(called, depth + 1),
                None => runs_rules(node.op) || node.op == Op::Invoke,
            })
    }

    /// The guards of a value's hooks, if nothing else but a lasting effect can adjust it, and all can be written out.
    fn guards(&mut self, hooks: usize) -> Option<Vec<&'d document::Function>> {
        let hooks = &self.linker.program.hook_sets[hooks];
        if !hooks.self_positions.is_empty() || !hooks.watchers.is_empty() || hooks.top.len() > MOST_GUARDS {
            return None;
        }
        let guard = |&hook: &usize| self.fits(self.linker.program.hooks[hook].guard?, 4, self.inlining);
        let guards: Vec<_> = hooks.top.iter().map(guard).collect::<Option<_>>()?;
        guards.iter().all(|it| self.is_a_leaf(it, self.inlining)).then_some(guards)
    }

    pub(super) fn line_up(&mut self, locals: &[Local]) -> Flow<Register> {
        let base = self.free as Register;
        for &local in locals {
            let to = self.register()?;
            self.emit(local.put(to));
        }
        Ok(base)
    }

    pub(super) fn is_adjusted_only_by_effects(&self, call: &Node) -> bool {
        self.adjustable(call).is_some_and(|(body, hooks)| {
            !self.linker.program.hook_sets[hooks].has_others_than_effects
                && self.fits(body, call.args.len(), self.inlining).is_some()
        })
    }

    /// Such a value as a condition. With no effect listening, its result is never put in a register.
    pub(super) fn tested_unless_heard(&mut self, call: &Node, when: bool, target: Label) -> Flow<()> {
        let (body, hooks) = self.adjustable(call).ok_or(Exit::Unsure)?;
        let entry = self.fits(body, call.args.len(), self.inlining).ok_or(Exit::Unsure)?;
        let (given, heard, end, event) = (self.argument_locals(call)?, self.label(), self.label(), call.target as u32);
        self.emit(I::JumpHeard { event, hooks: hooks as u32, work: 0, when: true, target: heard });
        self.aside(heard, end, |it| {
            let (to, base) = (it.register()?, it.line_up(&given)?);
            it.emit(I::Fire { to, base, count: given.len() as u16, event });
            it.emit(I::JumpIs { a: to.into(), value: Value::TRUE, when, target });
            Ok(())
        })?;
        self.write_out(entry, &given, Use::Jump { when, target })?;
        self.place(end);
        Ok(())
    }

    /// Nearly always, no hook applies. So the runtime is called only if one of them may.
    pub(super) fn adjusted(&mut self, call: &Node, to: Register) -> Flow<()> {
        let (body, hooks) = self.adjustable(call).ok_or(Exit::Unsure)?;
        let (given, free) = (self.argument_locals(call)?, self.free);
        match self.fits(body, given.len(), self.inlining) {
            Some(entry) => self.write_out(entry, &given, Use::Into(to))?,
            None if self.is_steady(body, given.len()) => self.steady_call(to, &given, body).map(|it| self.emit(it))?,
            None => {
                let base = self.line_up(&given)?;
                self.emit(self.plain_call(to, base, body));
            }
        }
        self.free = free;
        let adjust = |it: &mut Self| {
            let (base, count) = (it.line_up(&[&given[..], &[Local::In(to)]].concat())?, given.len() as u16 + 1);
            it.emit(I::Routine { op: Op::Call, to, base, count, index: call.target as u32 });
            Ok(())
        };
        let Some(guards) = self.guards(hooks) else { return adjust(self) };
        let (target, end, work) = (self.label(), self.label(), WORK_OF_A_HOOK * guards.len() as u32);
        self.emit(I::JumpHeard { event: call.target as u32, hooks: hooks as u32, work, when: true, target });
        (self.steps, self.event_arguments) = (self.steps + guards.len() as u32, given.clone());
        let of_a_guard = [Local::Known(Value::NONE), Local::Known(Value::EMPTY), Local::Arguments, Local::In(to)];
        for guard in guards {
            self.write_out(guard, &of_a_guard, Use::Jump { when: true, target })?;
        }
        self.place(end);
        self.aside(target, end, adjust)
    }
}
