//! Arithmetic, with the forms that geometry is made of as single instructions.

use super::Writer;
use crate::code::{Instruction as I, Register};
use crate::document::{Function, Node, Op};
use crate::exit::Flow;
use crate::value::Value;

/// Adding it changes no real number, where adding 0 would change -0.
const NOTHING: f64 = -0.0;
/// Sizes that are scaled by less than this stay finite.
const MODEST: f64 = 1e30;
/// In nodes. Python would charge for a longer one.
const FORMULA_SIZES: std::ops::Range<usize> = 40..150;

/// `instruction`, and then its result `* times + plus`, as one that rounds in the same way.
fn scaled(mut instruction: I, times: f64, plus: f64) -> Option<I> {
    let is_nothing = |it: f64| it.to_bits() == NOTHING.to_bits();
    match &mut instruction {
        I::Scale { times: own, plus: last, .. } | I::Shrink { by: own, plus: last, .. }
            if is_nothing(*last) && times.abs() == 1.0 =>
        {
            (*own, *last) = (*own * times, plus)
        }
        I::Coordinates { times: own @ 1.0, plus: last, .. }
            if is_nothing(*last) && times as f32 as f64 == times && times.abs().max(plus.abs()) < MODEST =>
        {
            (*own, *last) = (times as f32, plus)
        }
        _ => return None,
    }
    Some(instruction)
}

pub fn is_a_formula(entry: &Function) -> bool {
    use Op::*;
    let is_arithmetic = |it: &Node| {
        matches!(it.op, Block | Let | Return | Local | Const | Choose | Less | Greater | LessEqual | GreaterEqual)
            || matches!(it.op, Real | Floor | Ceil | Round | Abs | Sqrt | Add | Subtract | Multiply)
            || matches!(it.op, AddReal | SubtractReal | MultiplyReal | DivideReal)
    };
    entry.parameters.len() == 1
        && entry.code.any(&mut |it| it.op == MultiplyReal)
        && !entry.code.any(&mut |it| !is_arithmetic(it))
        && FORMULA_SIZES.contains(&entry.code.size())
}

/// The point or the shape whose size a node reads, and which. A shape starts with its centre.
pub fn coordinate(node: &Node) -> Option<(&Node, u8)> {
    let place = [Op::X, Op::Y, Op::Width, Op::Height, Op::Rounding].iter().position(|&it| it == node.op)?;
    Some((if node.args[0].op == Op::Centre { &node.args[0].args[0] } else { &node.args[0] }, place as u8))
}

impl Writer<'_, '_> {
    pub(super) fn known_real(&mut self, node: &Node) -> Option<f64> {
        self.known(node).and_then(|it| it.as_real().or(it.as_int().map(f64::from)))
    }

    /// The sum or the difference of the same size of two points or shapes, if that is what the node is.
    pub(super) fn of_two_coordinates(&mut self, node: &Node, to: Register, drops_sign: bool) -> Flow<Option<I>> {
        let [left, right] = &node.args[..] else { return Ok(None) };
        match (node.op, coordinate(left), coordinate(right)) {
            (Op::AddReal | Op::SubtractReal, Some((a, place)), Some((b, other))) if place == other => {
                let (a, b, sign) = (self.operand(a)?, self.operand(b)?, if node.op == Op::AddReal { 1 } else { -1 });
                Ok(Some(I::Coordinates { to, a, b, place, sign, drops_sign, times: 1.0, plus: NOTHING }))
            }
            _ => Ok(None),
        }
    }

    /// Real arithmetic with one operand that is known, where the result is the same to the last bit.
    fn with_a_known_real(&mut self, node: &Node, to: Register) -> Flow<Option<I>> {
        let [left, right] = [0, 1].map(|side| self.known_real(&node.args[side]));
        let (other, times, plus) = match (node.op, left, right) {
            (Op::AddReal, _, Some(b)) => (0, 1.0, b),
            (Op::AddReal, Some(a), _) => (1, 1.0, a),
            (Op::SubtractReal, _, Some(b)) => (0, 1.0, -b),
            (Op::SubtractReal, Some(a), _) => (1, -1.0, a),
            (Op::MultiplyReal, _, Some(b)) => (0, b, NOTHING),
            (Op::MultiplyReal, Some(a), _) => (1, a, NOTHING),
            (Op::DivideReal, _, Some(b)) if [2.0, 4.0].contains(&b) => (0, 1.0 / b, NOTHING),
            (Op::DivideReal, _, Some(by)) => {
                return Ok(Some(I::Shrink { to, a: self.operand(&node.args[0])?, by, plus: NOTHING }));
            }
            _ => return Ok(None),
        };
        let other = &node.args[other];
        if !matches!(other.op, Op::AddReal | Op::SubtractReal | Op::MultiplyReal | Op::DivideReal | Op::Abs) {
            return Ok(Some(I::Scale { to, a: self.operand(other)?, times, plus }));
        }
        let first = self.instruction(other, to)?;
        Ok(scaled(first, times, plus).or_else(|| {
            self.emit(first);
            Some(I::Scale { to, a: to, times, plus })
        }))
    }

    /// `a * b + c`, `a * b - c` or `c + a * b`, for a product that has no known side.
    fn with_a_product(&mut self, node: &Node, to: Register) -> Flow<Option<I>> {
        let [is_first, is_last] = [0, 1].map(|side| {
            let product = &node.args[side];
            product.op == Op::MultiplyReal && product.args.iter().all(|it| self.known(it).is_none())
        });
        let (c, product, sign) = match node.op {
            Op::AddReal if is_last => (Some(self.operand(&node.args[0])?), &node.args[1], 1.0),
            Op::AddReal if is_first => (None, &node.args[0], 1.0),
            Op::SubtractReal if is_first => (None, &node.args[0], -1.0),
            _ => return Ok(None),
        };
        let (a, b) = (self.operand(&product.args[0])?, self.operand(&product.args[1])?);
        Ok(Some(I::MultiplyAdd { to, a, b, c: c.map_or_else(|| self.operand(&node.args[1]), Ok)?, sign }))
    }

    /// A size, or its double or its half, which are exact.
    fn scaled_coordinate<'n>(&mut self, node: &'n Node) -> Option<(&'n Node, u8, f64)> {
        let mut is_two =
            |side: usize| [Some(Value::int(2)), Some(Value::real(2.0))].contains(&self.known(&node.args[side]));
        let (size, times) = match node.op {
            Op::MultiplyReal if is_two(0) => (&node.args[1], 2.0),
            Op::DivideReal if is_two(1) => (&node.args[0], 0.5),
            _ => (node, 1.0),
        };
        coordinate(size).map(|(from, place)| (from, place, times))
    }

    pub(super) fn arithmetic(&mut self, node: &Node, to: Register) -> Flow<I> {
        if let Some(instruction) = self.with_a_known_real(node, to)? {
            return Ok(instruction);
        }
        if let Some(instruction) = self.of_two_coordinates(node, to, false)? {
            return Ok(instruction);
        }
        if matches!(node.op, Op::AddReal | Op::SubtractReal)
            && let Some((from, place, times)) = self.scaled_coordinate(&node.args[1])
        {
            let times = if node.op == Op::AddReal { times } else { -times };
            return Ok(I::AddCoordinate {
                to,
                a: self.operand(&node.args[0])?,
                from: self.operand(from)?,
                place,
                times,
            });
        }
        if let Some(instruction) = self.with_a_product(node, to)? {
            return Ok(instruction);
        }
        let a = self.operand(&node.args[0])?;
        if let (Op::Add, Op::Count, [counted]) = (node.op, node.args[1].op, &node.args[1].args[..])
            && counted.op == Op::Contents
        {
            return Ok(I::AddCountIn { to, a, zone: self.source(&counted.args[0])? });
        }
        let addend = self.known(&node.args[1]).and_then(Value::as_int).and_then(|b| match node.op {
            Op::Add => Some(b),
            Op::Subtract => b.checked_neg(),
            _ => None,
        });
        if let Some(b) = addend {
            return Ok(I::AddInt { to, a, b });
        }
        let b = self.operand(&node.args[1])?;
        Ok(match node.op {
            Op::Add => I::Add { to, a, b },
            Op::Subtract => I::Subtract { to, a, b },
            Op::Multiply => I::Multiply { to, a, b },
            Op::AddReal => I::AddReal { to, a, b },
            Op::SubtractReal => I::SubtractReal { to, a, b },
            Op::MultiplyReal => I::MultiplyReal { to, a, b },
            _ => I::DivideReal { to, a, b },
        })
    }
}
