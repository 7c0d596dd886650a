//! Numbers as Python has them: whole ones of 64 bits, exact fractions inside a rounding, and finite reals.

use std::cmp::Ordering;

use super::machine::Machine;
use crate::document::Op;
use crate::exit::{Exit, Flow, rarely, sure};
use crate::heap::Heap;
use crate::value::{Record, Value};

/// Above this, a whole number may not be a real one exactly.
const EXACT: i128 = 1 << 53;

pub fn whole(heap: &mut Heap, number: i128) -> Flow {
    if let Ok(small) = i32::try_from(number) {
        return Ok(Value::int(small));
    }
    let large = i64::try_from(number).map_err(|_| Exit::Unsure)?;
    heap.make(Record::Large, &[Value::int((large >> 32) as i32), Value::int(large as i32)])
}

#[inline(always)]
pub fn finite(number: f64) -> Flow {
    if number.is_finite() { Ok(Value::real(number)) } else { rarely(Exit::Unsure) }
}

/// Halves go away from zero, and what is too large stops at the end of the range.
#[inline(always)]
pub fn nearest(real: f64) -> i64 {
    (real + (0.5 - f64::EPSILON / 4.0).copysign(real)) as i64
}

fn floor_divided(a: i128, b: i128) -> i128 {
    if let (Ok(a), Ok(b @ 1..)) = (i64::try_from(a), i64::try_from(b)) {
        return a.div_euclid(b) as i128;
    }
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

fn common_divisor<T: Copy + Default + PartialEq + std::ops::Rem<Output = T>>(a: T, b: T) -> T {
    if b == T::default() { a } else { common_divisor(b, a % b) }
}

/// The exact sum, rounded once, as Python's `fsum` gives it.
fn exact_sum(numbers: &[f64]) -> f64 {
    let mut partials: Vec<f64> = Vec::new();
    for &number in numbers {
        let (mut x, mut kept) = (number, 0);
        for place in 0..partials.len() {
            let y = partials[place];
            let (large, small) = if x.abs() < y.abs() { (y, x) } else { (x, y) };
            x = large + small;
            partials[kept] = small - (x - large);
            kept += (partials[kept] != 0.0) as usize;
        }
        partials.truncate(kept);
        partials.extend((x != 0.0).then_some(x));
    }
    let (mut high, mut low) = (partials.pop().unwrap_or(0.0), 0.0);
    while low == 0.0
        && let Some(y) = partials.pop()
    {
        let x = std::mem::replace(&mut high, 0.0);
        high = x + y;
        low = y - (high - x);
    }
    // A sum that fell half-way is settled by the sign of what is left.
    let leans_further = partials.last().is_some_and(|&next| low * next.signum() > 0.0);
    if leans_further && (high + 2.0 * low) - high == 2.0 * low { high + 2.0 * low } else { high }
}

impl Machine<'_> {
    pub fn whole(&self, value: Value) -> Flow<i64> {
        if let Some(small) = value.as_int() {
            return Ok(small as i64);
        }
        sure(value.is_a(Record::Large))?;
        let [high, low] = self.heap.parts(value);
        Ok(((high.index() as u64) << 32 | low.index() as u64) as i64)
    }

    fn fraction(&self, value: Value) -> Flow<(i128, i128)> {
        if value.is_a(Record::Ratio) {
            let [numerator, denominator] = self.heap.parts(value);
            return Ok((self.whole(numerator)? as i128, self.whole(denominator)? as i128));
        }
        Ok((self.whole(value)? as i128, 1))
    }

    fn ratio(&mut self, numerator: i128, denominator: i128) -> Flow {
        let common = common_divisor(numerator, denominator).abs() * denominator.signum();
        let numerator = whole(&mut self.heap, numerator.checked_div(common).ok_or(Exit::Fault)?)?;
        if denominator == common {
            return Ok(numerator);
        }
        let denominator = whole(&mut self.heap, denominator / common)?;
        self.heap.make(Record::Ratio, &[numerator, denominator])
    }

    #[inline(always)]
    pub fn real(&self, value: Value) -> Flow<f64> {
        match (value.as_real(), value.as_int()) {
            (Some(real), _) => Ok(real),
            (_, Some(small)) => Ok(small as f64),
            _ => self.rare_real(value),
        }
    }

    #[cold]
    pub(super) fn rare_real(&self, value: Value) -> Flow<f64> {
        if let Some(real) = value.as_real().or(value.as_int().map(f64::from)) {
            return Ok(real);
        }
        let (numerator, denominator) = self.fraction(value)?;
        sure(denominator == 1 || numerator.abs().max(denominator) < EXACT)?;
        Ok(numerator as f64 / denominator as f64)
    }

    #[cold]
    pub(super) fn rare_arithmetic(&mut self, op: Op, a: Value, b: Value) -> Flow {
        self.arithmetic(op, a, b)
    }

    #[inline(never)]
    pub(super) fn arithmetic(&mut self, op: Op, a: Value, b: Value) -> Flow {
        if let Some((a, b @ 1..)) = a.as_ints(b).filter(|_| matches!(op, Op::Divide | Op::Remainder)) {
            return Ok(Value::int(if op == Op::Divide { a.div_euclid(b) } else { a.rem_euclid(b) }));
        }
        if op == Op::Remainder && (a.as_real().is_some() || b.as_real().is_some()) {
            let (a, b) = (self.real(a)?, self.real(b)?);
            let rest = a % b;
            return finite(if rest == 0.0 {
                0f64.copysign(b)
            } else if (rest < 0.0) != (b < 0.0) {
                rest + b
            } else {
                rest
            });
        }
        if let (Op::Ratio, Some((a, b @ 1..))) = (op, a.as_ints(b)) {
            let common = common_divisor(a.unsigned_abs(), b as u32) as i32;
            let [above, under] = [a / common, b / common].map(Value::int);
            return if b == common { Ok(above) } else { self.heap.make(Record::Ratio, &[above, under]) };
        }
        let ((a, under_a), (b, under_b)) = (self.fraction(a)?, self.fraction(b)?);
        let (left, right, under) = (a * under_b, b * under_a, under_a * under_b);
        match op {
            Op::Add => self.ratio(left.checked_add(right).ok_or(Exit::Unsure)?, under),
            Op::Subtract => self.ratio(left.checked_sub(right).ok_or(Exit::Unsure)?, under),
            Op::Multiply => self.ratio(a * b, under),
            _ if b == 0 => Err(Exit::Fault),
            Op::Ratio => self.ratio(left, right),
            Op::Divide => whole(&mut self.heap, floor_divided(left, right)),
            _ => self.ratio(left - right * floor_divided(left, right), under),
        }
    }

    /// `floor`, `ceil` or `round`. Halves go away from zero.
    pub(super) fn rounded(&mut self, op: Op, value: Value) -> Flow {
        if value.as_int().is_some() {
            return Ok(value);
        }
        if let Some(real) = value.as_real() {
            return self.whole_of(if op == Op::Floor {
                real.floor()
            } else if op == Op::Ceil {
                real.ceil()
            } else {
                if real.abs() < EXACT as f64 { nearest(real) as f64 } else { real }
            });
        }
        let (above, under) = self.fraction(value)?;
        let rounded = match op {
            Op::Floor => floor_divided(above, under),
            Op::Ceil => -floor_divided(-above, under),
            _ => (2 * above.abs() + under) / (2 * under) * above.signum(),
        };
        whole(&mut self.heap, rounded)
    }

    #[inline(always)]
    fn whole_of(&mut self, real: f64) -> Flow {
        if real.abs() < i32::MAX as f64 { Ok(Value::int(real as i32)) } else { whole(&mut self.heap, real as i128) }
    }

    #[inline(always)]
    pub(super) fn abs(&mut self, value: Value) -> Flow {
        let real = value.as_real_unchecked().abs();
        if real < 9e18 {
            return Ok(Value::real(real));
        }
        value.as_int().and_then(i32::checked_abs).map_or_else(|| self.rare_abs(value), |it| Ok(Value::int(it)))
    }

    #[cold]
    fn rare_abs(&mut self, value: Value) -> Flow {
        sure(value.as_real().is_none())?;
        if self.less(value, Value::ZERO)? { self.arithmetic(Op::Subtract, Value::ZERO, value) } else { Ok(value) }
    }

    pub(super) fn sum_of_reals(&self, list: Value) -> Flow {
        let numbers = self.heap.items(list).iter().map(|&it| self.real(it)).collect::<Flow<Vec<_>>>()?;
        sure(numbers.iter().all(|it| it.abs() < 1e300))?;
        finite(exact_sum(&numbers))
    }

    #[inline(always)]
    pub fn less(&self, a: Value, b: Value) -> Flow<bool> {
        if let Some((a, b)) = a.as_ints(b) {
            return Ok(a < b);
        }
        match (a.as_real(), b.as_real()) {
            (Some(a), Some(b)) => Ok(a < b),
            _ => self.rare_less(a, b),
        }
    }

    #[cold]
    fn rare_less(&self, a: Value, b: Value) -> Flow<bool> {
        Ok(self.compare_numbers(a, b)?.is_lt())
    }

    #[inline(never)]
    pub fn compare_numbers(&self, a: Value, b: Value) -> Flow<Ordering> {
        if let Some((a, b)) = a.as_ints(b) {
            return Ok(a.cmp(&b));
        }
        if a.as_real().is_none() && b.as_real().is_none() {
            let ((a, under_a), (b, under_b)) = (self.fraction(a)?, self.fraction(b)?);
            return Ok((a * under_b).cmp(&(b * under_a)));
        }
        let (x, y) = (self.real(a)?, self.real(b)?);
        if x == y && (a.is_record() || b.is_record()) {
            // A large number was rounded to this real, which is then a whole one.
            let exact = |it: Value| it.as_real().map_or_else(|| self.whole(it).map(i128::from), |it| Ok(it as i128));
            return Ok(exact(a)?.cmp(&exact(b)?));
        }
        x.partial_cmp(&y).ok_or(Exit::Unsure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_rounded_once() {
        assert_eq!(exact_sum(&[0.1; 10]), 1.0);
        assert_eq!(exact_sum(&[1e100, 1.0, -1e100]), 1.0);
        // Half-way between 2^53 and the next real, and then a little more.
        assert_eq!(exact_sum(&[2f64.powi(53), 1.0, 2f64.powi(-100)]), 2f64.powi(53) + 2.0);
    }

    #[test]
    fn the_nearest_whole_number_is_the_standard_librarys() {
        for real in [0.5f64, 1.5, 2.5, 0.5f64.next_down(), 2f64.powi(52) + 1.0, 2f64.powi(51) + 0.5, 1e18] {
            assert_eq!([nearest(real), nearest(-real)], [real.round() as i64, -real.round() as i64]);
        }
    }

    #[test]
    fn division_rounds_down() {
        assert_eq!([(7, 2), (-7, 2), (7, -2), (-7, -2)].map(|(a, b)| floor_divided(a, b)), [3, -4, -4, 3]);
    }
}
