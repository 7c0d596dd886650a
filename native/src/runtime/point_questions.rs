//! A question whose answer is a point. A few legal points are offered.

use super::frames::Frame;
use super::machine::Machine;
use crate::exit::{Exit, Flow, sure};
use crate::value::{Record, Value};

const SAMPLED_POINTS: usize = 8;
const TRIES: u64 = 40;
const TRIES_WHILE_NONE: u64 = 2000;
/// Steps by these two fractions cover a square evenly, with no chance and no repeat.
const STRIDES: [f64; 2] = [0.7548776662466927, 0.5698402909980532];

impl Machine<'_> {
    /// With a thousandth to spare, since a point computed on the edge is rounded.
    fn lies_in(&self, point: Value, [x, y, width, height, rounding]: [i64; 5]) -> Flow<bool> {
        sure(point.is_a(Record::Point))?;
        let at: [i64; 2] = self.thousandths(point);
        let beyond = [(at[0] - x, width), (at[1] - y, height)]
            .map(|(gap, size)| (gap.abs() - size / 2 + rounding).max(0) as i128);
        Ok(beyond[0].pow(2) + beyond[1].pow(2) <= (rounding as i128 + (rounding > 0) as i128).pow(2))
    }

    /// The point of that number in the region's bounds; on tenths, which are easier to read, if it is wide.
    fn spread(&mut self, [x, y, width, height, _]: [i64; 5], number: u64) -> Flow {
        let grain = if width.min(height) >= 2000 { 100 } else { 1 };
        let [x, y] = [(x, width, STRIDES[0]), (y, height, STRIDES[1])].map(|(centre, size, stride)| {
            let exact = centre as f64 + ((number as f64 * stride).fract() - 0.5) * size as f64;
            (exact / grain as f64).round_ties_even() as i64 * grain
        });
        self.point_at(x, y)
    }

    pub(super) fn ask_place(&mut self, stack: &mut [Value], condition: usize, operands: [Value; 7]) -> Flow {
        let [player, prompt, region, suggested, way_out, kept, site] = operands;
        sure(region.is_a(Record::Shape))?;
        let (sizes, suggested) = (self.thousandths(region), self.unique(suggested)?);
        let mut allows = |machine: &mut Self, point| {
            Ok(machine.lies_in(point, sizes)? && machine.call(stack, condition, &[kept, point])?.holds())
        };
        let mut points = self.filtered(suggested, &mut allows)?;
        let (wanted, first) = (points.size() + SAMPLED_POINTS, self.game.counts.asked * TRIES);
        for tried in 0..TRIES_WHILE_NONE {
            if points.size() == wanted || (points.size() > 0 && tried >= TRIES) {
                break;
            }
            let point = self.spread(sizes, first + tried)?;
            if self.position(points, point)?.is_none() && allows(self, point)? {
                points = self.heap.appended(points, &[point])?;
            }
        }
        if points.size() == 0 {
            return if way_out.is_none() { Err(Exit::Fault) } else { Ok(Value::NONE) };
        }
        if !way_out.is_none() && !way_out.holds() {
            points = self.heap.appended(points, &[Value::WAY_OUT])?;
        }
        let seat = self.decider(stack, player)?;
        // Even a lone option is asked, since other points may be legal.
        self.open(site.index(), seat, prompt, points);
        self.suspend(Frame::Placed { region })
    }
}
