//! Points and shapes. Their sizes are whole thousandths, held as the real numbers that rules read.

use super::machine::Machine;
use super::numbers::nearest;
use crate::exit::{Flow, sure};
use crate::value::{Record, Value};

/// Up to this many thousandths, a size gives them back exactly.
const LARGEST: i64 = 1 << 49;

#[inline(always)]
fn size(thousandths: i64) -> Flow {
    sure((-LARGEST..LARGEST).contains(&thousandths))?;
    Ok(Value::real(thousandths as f64 / 1000.0))
}

impl Machine<'_> {
    /// The first sizes of a point or a shape, in thousandths.
    #[inline]
    pub fn thousandths<const N: usize>(&self, figure: Value) -> [i64; N] {
        self.heap.parts(figure).map(|it| nearest(it.as_real_unchecked() * 1000.0))
    }

    #[inline]
    pub fn point_at(&mut self, x: i64, y: i64) -> Flow {
        self.heap.make_here(Record::Point, &[size(x)?, size(y)?])
    }

    #[inline(never)]
    pub(super) fn point(&mut self, x: Value, y: Value) -> Flow {
        self.point_at(nearest(self.real(x)? * 1000.0), nearest(self.real(y)? * 1000.0))
    }

    /// Its width and height are even thousandths, so that half of one is exact.
    pub(super) fn shape(&mut self, centre: Value, width: Value, height: Value, rounding: Value) -> Flow {
        let (width, height, rounding) = (self.real(width)?, self.real(height)?, self.real(rounding)?);
        sure(centre.is_a(Record::Point) && width >= 0.0 && height >= 0.0 && rounding >= 0.0)?;
        let (across, down, [x, y]) = (nearest(width * 500.0), nearest(height * 500.0), self.heap.parts(centre));
        let rounding = size(nearest(rounding * 1000.0).min(across).min(down))?;
        self.heap
            .make_here(Record::Shape, &[x, y, size(across.saturating_mul(2))?, size(down.saturating_mul(2))?, rounding])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_gives_back_its_thousandths() {
        for thousandths in (-5000..5000).chain(LARGEST - 5000..LARGEST) {
            assert_eq!(nearest(size(thousandths).unwrap().as_real_unchecked() * 1000.0), thousandths);
        }
    }
}
