//! Conditions, as jumps.

use super::operands::may_be_large;
use super::{Use, Writer};
use crate::code::{Instruction as I, Label};
use crate::document::{Node, Op};
use crate::exit::Flow;
use crate::value::{Atom, Value};

impl Writer<'_, '_> {
    /// Whether its natural form is a jump, and not a value.
    pub(super) fn is_a_test(&self, node: &Node) -> bool {
        use Op::*;
        match node.op {
            Not | And | Or | IsNone | IsKind | Equal | Unequal | Less | LessEqual | Greater | GreaterEqual => true,
            Within | Contains | Inside => true,
            Gather => matches!(node.value.text(), "any" | "all"),
            _ => false,
        }
    }

    /// Goes to `target` if the condition comes out as `when`, and otherwise on.
    pub(super) fn jump(&mut self, node: &Node, when: bool, target: Label) -> Flow<()> {
        match self.known(node) {
            Some(value) if value.holds() == when => self.emit(I::Jump { target }),
            Some(_) => {}
            None => self.scoped(node, |it| it.tested(node, when, target))?,
        }
        Ok(())
    }

    fn tested(&mut self, node: &Node, when: bool, target: Label) -> Flow<()> {
        let args = &node.args;
        let instruction = match node.op {
            Op::Not => return self.jump(&args[0], !when, target),
            Op::And | Op::Or => {
                let (decides, past) = (node.op == Op::Or, self.label());
                self.jump(&args[0], decides, if decides == when { target } else { past })?;
                self.jump(&args[1], when, target)?;
                self.place(past);
                return Ok(());
            }
            Op::Gather if self.is_a_test(node) => {
                let (decides, past, item) = (node.value.text() == "any", self.label(), &args[args.len() - 1]);
                let decided = if decides == when { target } else { past };
                self.clauses(args, &mut |it, _| it.jump(item, decides, decided))?;
                if decides != when {
                    self.emit(I::Jump { target });
                }
                self.place(past);
                return Ok(());
            }
            Op::Choose => return self.branches(args, |it, side| it.jump(side, when, target)),
            Op::Call if self.inlinable(node).is_some() => {
                return self.inlined(node, Use::Jump { when, target });
            }
            Op::Call if self.is_adjusted_only_by_effects(node) => return self.tested_unless_heard(node, when, target),
            Op::IsNone => I::JumpIs { a: self.source(&args[0])?, value: Value::NONE, when, target },
            Op::IsKind => I::JumpKind {
                a: self.operand(&args[0])?,
                kinds: self.linker.program.kinds[node.target].kinds,
                when,
                target,
            },
            Op::Equal | Op::Unequal => self.equality(node, when == (node.op == Op::Equal), target)?,
            Op::Less => self.less(&args[0], &args[1], false, when, target)?,
            Op::GreaterEqual => self.less(&args[0], &args[1], false, !when, target)?,
            Op::Greater => self.less(&args[0], &args[1], true, when, target)?,
            Op::LessEqual => self.less(&args[0], &args[1], true, !when, target)?,
            Op::Within => {
                let (a, low, high) = (self.operand(&args[0])?, self.operand(&args[1])?, self.operand(&args[2])?);
                let past = self.label();
                self.emit(I::JumpLess { a, b: low, when: true, target: if when { past } else { target } });
                self.emit(I::JumpLess { a: high, b: a, when: !when, target });
                self.place(past);
                return Ok(());
            }
            Op::Contains => match self.known(&args[0]).filter(|it| it.is_thing() || it.is(Atom::Constant)) {
                Some(item) => I::JumpHas { item, list: self.source(&args[1])?, when, target },
                None => {
                    let item = self.source_before(&args[0], &args[1])?;
                    let list = self.compared_source(&args[1])?;
                    if self.goes_by_its_bits(&args[0]) {
                        I::JumpHolds { item, list, when, target }
                    } else {
                        I::JumpContains { item, list, when, target }
                    }
                }
            },
            Op::Inside => I::JumpInside { thing: self.operand(&args[0])?, zone: self.source(&args[1])?, when, target },
            _ => I::JumpIs { a: self.source(node)?, value: Value::TRUE, when, target },
        };
        self.emit(instruction);
        Ok(())
    }

    /// Whether its type is a truth, or one that starts with a capital: a kind, an enumeration, a zone or a table.
    fn goes_by_its_bits(&self, node: &Node) -> bool {
        (node.type_.starts_with(char::is_uppercase) && !node.type_.starts_with("Roll")) || &*node.type_ == "bool"
    }

    fn equality(&mut self, node: &Node, when: bool, target: Label) -> Flow<I> {
        for (side, other) in [(&node.args[0], &node.args[1]), (&node.args[1], &node.args[0])] {
            // A text may equal one that was composed, and a whole number a real one.
            let is_int = (matches!(&*side.type_, "int" | "int?") && side.op != Op::Ratio) || side.op == Op::Count;
            let by_bits = |it: &Value| it.is_simple() && !it.is(Atom::Text) && (is_int || it.as_int().is_none());
            if let Some(value) = self.known(other).filter(by_bits) {
                return Ok(I::JumpIs { a: self.source(side)?, value, when, target });
            }
            // Python charges nothing for comparing with a literal.
            if let Some(text) = self.known(other).filter(|it| it.is(Atom::Text) && other.op == Op::Const) {
                return Ok(I::JumpText { a: self.source(side)?, text, when, target });
            }
        }
        let (left, right) = (&node.args[0], &node.args[1]);
        let a = if may_be_large(left) { self.compared(left)?.into() } else { self.source_before(left, right)? };
        let b = self.source(right)?;
        Ok(if self.goes_by_its_bits(left) {
            I::JumpSame { a, b, when, target }
        } else {
            I::JumpEqual { a, b, when, target }
        })
    }

    /// `left < right`; or, if it is `reversed`, `left > right`.
    fn less(&mut self, left: &Node, right: &Node, reversed: bool, when: bool, target: Label) -> Flow<I> {
        let bound = self.known(right).and_then(Value::as_int).filter(|_| !reversed || &*left.type_ == "int");
        if let Some(b) = bound.and_then(|it| it.checked_add(reversed as i32)).filter(|_| &*left.type_ != "real") {
            return Ok(I::JumpLessInt { a: self.source(left)?, b, when: when != reversed, target });
        }
        for (side, other, is_greater) in [(left, right, reversed), (right, left, !reversed)] {
            if let Some(bound) = self.known_real(other).filter(|it| &*side.type_ == "real" && it.abs() < 1e15) {
                let sign = if is_greater { -1.0 } else { 1.0 };
                return Ok(I::JumpLessReal { a: self.operand(side)?, b: bound * sign as f64, sign, when, target });
            }
        }
        let (a, b) = (self.operand(left)?, self.operand(right)?);
        Ok(if reversed { I::JumpLess { a: b, b: a, when, target } } else { I::JumpLess { a, b, when, target } })
    }
}
