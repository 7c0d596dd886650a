//! Blocks, branches, loops and assignments.

use super::{Local, NODES_IN_A_STEP, Use, Writer};
use crate::code::{Instruction as I, Label, Register, Source};
use crate::document::{Node, Op};
use crate::exit::{Exit, Flow};
use crate::value::Value;

fn size_outside_blocks(node: &Node) -> usize {
    if node.op == Op::Block { 0 } else { 1 + node.args.iter().map(size_outside_blocks).sum::<usize>() }
}

impl Writer<'_, '_> {
    pub(super) fn statement(&mut self, node: &Node) -> Flow<()> {
        if node.op == Op::Let {
            let to = self.register()?;
            self.scoped(node, |it| it.into(&node.args[0], to))?;
            self.locals.insert(node.target, Local::In(to));
            return Ok(());
        }
        self.scoped(node, |it| it.scoped_statement(node))
    }

    fn scoped_statement(&mut self, node: &Node) -> Flow<()> {
        let args = &node.args;
        match node.op {
            Op::Block => {
                let size = args.iter().map(size_outside_blocks).sum::<usize>();
                self.steps += (size / NODES_IN_A_STEP * 20) as u32;
                args.iter().try_for_each(|it| self.statement(it))?;
            }
            Op::Set => {
                let Some(&Local::In(to)) = self.locals.get(&node.target) else { return Err(Exit::Unsure) };
                // These would write their result before they have last read the local.
                if args[0].any(&mut |it| matches!(it.op, Op::Gather | Op::Call | Op::Choose | Op::Some)) {
                    let from = self.operand(&args[0])?;
                    self.emit(I::Copy { to, from });
                } else {
                    self.into(&args[0], to)?;
                }
            }
            Op::SetState => {
                let from = self.operand(&args[0])?;
                let cell =
                    Some(node.target).filter(|&it| it < self.linker.program.first_states.len()).ok_or(Exit::Unsure)?;
                self.emit(I::SetState { from, cell: cell as u32 });
            }
            Op::SetField if self.linker.program.fields[node.target].is_plain() => {
                let (from, thing) = (self.operand(&args[1])?, self.operand(&args[0])?);
                let field = &self.linker.program.fields[node.target];
                let to = Source { register: thing, offset: field.offset as u16, kinds: field.kinds };
                self.emit(I::SetField { from, to });
            }
            Op::If => self.branches(args, Self::statement)?,
            Op::For => self.each(node.target, &args[0], |it| it.statement(&args[1]))?,
            Op::While => {
                let (head, end) = (self.label(), self.label());
                self.place(head);
                let spending = self.code.len();
                self.emit(I::Spend { steps: 0 });
                let steps = self.looping(head, end, |it| {
                    it.jump(&args[0], false, end)?;
                    it.statement(&args[1])
                })?;
                self.code[spending] = I::Spend { steps };
                self.emit(I::Jump { target: head });
                self.place(end);
            }
            Op::Break | Op::Continue => {
                let &(next, end) = self.loops.last().ok_or(Exit::Unsure)?;
                self.emit(I::Jump { target: if node.op == Op::Break { end } else { next } });
            }
            Op::Return => self.returned(&args[0])?,
            _ => drop(self.operand(node)?),
        }
        Ok(())
    }

    fn returned(&mut self, node: &Node) -> Flow<()> {
        if let Some((result, end)) = self.result {
            match result {
                Use::Into(to) => self.into(node, to)?,
                Use::Jump { when, target } => self.jump(node, when, target)?,
            }
            self.emit(I::Jump { target: end });
        } else if let Some(value) = self.known(node) {
            self.emit(I::ReturnConstant { value });
        } else if node.op == Op::Choose {
            self.scoped(node, |it| it.branches(&node.args, Self::returned))?;
        } else if self.is_a_test(node) {
            let otherwise = self.label();
            self.jump(node, false, otherwise)?;
            self.emit(I::ReturnConstant { value: Value::TRUE });
            self.place(otherwise);
            self.emit(I::ReturnConstant { value: Value::FALSE });
        } else {
            let value = self.operand(node)?;
            self.emit(I::Return { value });
        }
        Ok(())
    }

    /// Conditions and what follows each, with perhaps a last one for when none holds.
    pub(super) fn branches(&mut self, parts: &[Node], mut write: impl FnMut(&mut Self, &Node) -> Flow<()>) -> Flow<()> {
        let end = self.label();
        for (place, pair) in parts.chunks(2).enumerate() {
            let known = if pair.len() == 1 { Some(true) } else { self.known(&pair[0]).map(Value::holds) };
            if known == Some(true) {
                write(self, &pair[pair.len() - 1])?;
                break;
            } else if known.is_none() {
                let otherwise = self.label();
                self.jump(&pair[0], false, otherwise)?;
                write(self, &pair[1])?;
                if 2 * place + 2 < parts.len() {
                    self.emit(I::Jump { target: end });
                }
                self.place(otherwise);
            }
        }
        self.place(end);
        Ok(())
    }

    /// Writes a loop's body, and gives the steps of one pass.
    fn looping(&mut self, next: Label, end: Label, body: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<u32> {
        let outer = std::mem::replace(&mut self.steps, 1);
        self.loops.push((next, end));
        body(self)?;
        self.loops.pop();
        Ok(std::mem::replace(&mut self.steps, outer))
    }

    pub(super) fn each(&mut self, local: usize, source: &Node, body: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let (rest, item): (Register, Register) = (self.register()?, self.register()?);
        let is_a_zone = source.op == Op::Contents && self.known(&source.args[0]).is_none();
        let list = self.scoped(source, |it| it.source(if is_a_zone { &source.args[0] } else { source }))?;
        let (start, next, end, opening) = (self.label(), self.label(), self.label(), self.code.len());
        self.emit(I::GiveUp);
        self.place(start);
        self.locals.insert(local, Local::In(item));
        let steps = self.looping(next, end, body)?;
        self.code[opening] = I::Loop { item, rest, list, steps, target: end, is_a_zone };
        self.place(next);
        self.emit(I::Next { item, rest, target: start });
        self.place(end);
        Ok(())
    }

    /// The nested loops of a comprehension, around what is done with each item.
    pub(super) fn clauses(&mut self, parts: &[Node], inner: &mut dyn FnMut(&mut Self, Label) -> Flow<()>) -> Flow<()> {
        let clause = parts.first().filter(|it| it.op == Op::Clause).ok_or(Exit::Unsure)?;
        self.each(clause.target, &clause.args[0], |it| {
            let &(next, _) = it.loops.last().ok_or(Exit::Unsure)?;
            it.jump(&clause.args[1], false, next)?;
            it.scoped(
                clause,
                |it| if parts[1].op == Op::Clause { it.clauses(&parts[1..], inner) } else { inner(it, next) },
            )
        })
    }
}
