//! Puts operands where an instruction can read them.

use super::{Local, Writer};
use crate::code::{Instruction as I, Register, Source};
use crate::document::{Node, Op};
use crate::exit::Flow;
use crate::program::cell;
use crate::value::Kinds;

/// Whether Python may charge for comparing or hashing it.
pub fn may_be_large(node: &Node) -> bool {
    let type_ = node.type_.trim_end_matches('?');
    let is_flat_list = type_.starts_with('[') && !type_[1..].contains(['[', '{']) && !type_.contains("text");
    !is_flat_list && (type_.starts_with(['[', '{']) || type_ == "text")
}

/// Whether its being `none` is the error that an `in play if` forgives.
pub fn is_an_owner(node: &Node) -> bool {
    matches!(node.op, Op::Owner | Op::ZoneOwner | Op::Place)
}

/// The thing whose field a node reads. That tests for `none` by itself, unless the error must name an owner.
pub fn subject(node: &Node) -> &Node {
    let thing = &node.args[0];
    if thing.op == Op::Some && !is_an_owner(&thing.args[0]) { &thing.args[0] } else { thing }
}

impl Writer<'_, '_> {
    /// A register that holds the node's value. It stays taken until the end of the scope.
    pub(super) fn operand(&mut self, node: &Node) -> Flow<Register> {
        if let Some(Local::In(register)) = self.local(node) {
            return Ok(register);
        }
        let to = self.register()?;
        self.into(node, to).map(|()| to)
    }

    /// For a node that reads one of a thing's cells: which, and the kinds that have it.
    pub(super) fn cell_read(&self, node: &Node) -> Option<(usize, Kinds)> {
        let program = &self.linker.program;
        match node.op {
            Op::Field => Some((program.fields[node.target].offset, program.fields[node.target].kinds)),
            Op::ZoneOf => program.zones[node.target].holders.map(|(kinds, offset)| (offset, kinds)),
            Op::Place => Some((cell::ZONE, program.kinds[0].kinds)),
            _ => None,
        }
    }

    /// The last operand of an instruction that can read a field by itself.
    pub(super) fn source(&mut self, node: &Node) -> Flow<Source> {
        match self.cell_read(node) {
            Some((offset, kinds)) if self.known(&node.args[0]).is_none() => {
                Ok(Source { register: self.operand(subject(node))?, offset: offset as u16, kinds })
            }
            _ => self.operand(node).map(Source::from),
        }
    }

    /// An earlier operand. Its field is read late only if the last one takes no instruction that could come between.
    pub(super) fn source_before(&mut self, node: &Node, last: &Node) -> Flow<Source> {
        let named = if self.cell_read(last).is_some() { subject(last) } else { last };
        if self.local(named).is_some() { self.source(node) } else { self.operand(node).map(Source::from) }
    }

    /// An operand that is about to be compared or hashed.
    pub(super) fn compared(&mut self, node: &Node) -> Flow<Register> {
        let value = self.operand(node)?;
        if may_be_large(node) {
            self.emit(I::Charge { value });
        }
        Ok(value)
    }

    pub(super) fn compared_source(&mut self, node: &Node) -> Flow<Source> {
        if may_be_large(node) { self.compared(node).map(Source::from) } else { self.source(node) }
    }

    pub(super) fn compared_if(&mut self, is_compared: bool, node: &Node) -> Flow<Register> {
        if is_compared { self.compared(node) } else { self.operand(node) }
    }

    /// Operands in consecutive registers, above all that are taken. Gives the first.
    pub(super) fn arguments(&mut self, nodes: &[Node]) -> Flow<Register> {
        let base = self.free as Register;
        for node in nodes {
            let to = self.register()?;
            self.into(node, to)?;
        }
        Ok(base)
    }
}
