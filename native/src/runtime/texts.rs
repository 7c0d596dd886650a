//! Texts that rules compose. They are left in parts, and put into words only when a rule compares them.

use super::lists::listed;
use super::machine::Machine;
use crate::exit::{Exit, Flow, NESTING, TEXT, sure};
use crate::program::cell;
use crate::value::{Atom, Record, Value};

/// For a number, a point, a mask of secrecy, and what stands around an item.
const SHORT: usize = 60;
const DEEPEST: u32 = 16;

/// Python's `g` format.
fn general(number: f64, digits: usize) -> String {
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{:.*e}", digits - 1, number);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent if (-4..digits as i32).contains(&exponent) => {
            trimmed(&format!("{:.*}", (digits as i32 - 1 - exponent) as usize, number))
        }
        exponent => format!("{}e{exponent:+03}", trimmed(mantissa)),
    }
}

impl Machine<'_> {
    /// A bound on the length of a value in words, and how deep its texts nest.
    pub(super) fn longest_text(&self, value: Value, depth: u32) -> Flow<(usize, u32)> {
        sure(depth < NESTING)?;
        self.effort.add(1)?;
        let inner = |it: Value| self.longest_text(it, depth + 1);
        if value.is(Atom::Text) || value.is(Atom::Words) {
            Ok((self.program.texts[value.index()].len(), 0))
        } else if value.is_a(Record::Composed) {
            Ok((self.heap.at(value, 0).index(), self.heap.at(value, 1).index() as u32))
        } else if value.is_thing() {
            inner(self.cell(value, cell::LABEL))
        } else if value.is_record() {
            self.heap.items(value).iter().try_fold((8, 0), |(length, deepest), &item| {
                let (more, nesting) = inner(item)?;
                sure(length + more < TEXT)?;
                Ok((length + more + 2, deepest.max(nesting)))
            })
        } else if value.as_int().is_some() || value.is(Atom::Mark) {
            Ok((11, 0))
        } else if value.as_real().is_some() {
            Ok((SHORT, 0))
        } else {
            Ok((self.shown(value, None)?.len(), 0))
        }
    }

    pub(super) fn composed(&mut self, message: Value) -> Flow {
        let (mark, mut length, mut deepest) = (self.scratch.len(), 0, 0);
        self.scratch.extend([Value::ZERO; 2]);
        for place in 0..listed(message)?.size() {
            let part = self.heap.at(message, place);
            let (more, nesting) = self.longest_text(part, 0)?;
            let is_spliced = part.is_a(Record::Composed);
            (length, deepest) = (length + more, deepest.max(nesting + !is_spliced as u32));
            self.scratch.extend_from_slice(if is_spliced {
                &self.heap.items(part)[2..]
            } else {
                std::slice::from_ref(&part)
            });
        }
        sure(length < TEXT && deepest < DEEPEST)?;
        self.spend(length >> 6)?;
        self.toil(120 * message.size() + 40 * length.min(self.commas_in(message)))?;
        self.scratch[mark..mark + 2].copy_from_slice(&[Value::number(length), Value::number(deepest as usize)]);
        let parts = self.gathered_list(mark)?;
        Ok(Value::record(Record::Composed, parts.start(), parts.size()))
    }

    /// Python charges for each item of a list in a text. Only words and small values are sure to hold few.
    fn commas_in(&self, message: Value) -> usize {
        if self.heap.items(message).iter().any(|it| it.is_record()) { usize::MAX } else { 3 * message.size() }
    }

    /// A veiled value as a seat reads it. With no seat, nothing is hidden.
    pub fn shown(&self, value: Value, seat: Option<usize>) -> Flow<String> {
        let mut text = String::new();
        self.show(value, seat, &mut text, 0)?;
        self.effort.add(text.len() / 4)?;
        Ok(text)
    }

    /// A text, or a list of parts that are shown end to end.
    pub fn read(&self, message: Value, seat: Option<usize>) -> Flow<String> {
        if message.is_a(Record::List) {
            self.heap.items(message).iter().map(|&it| self.shown(it, seat)).collect()
        } else {
            self.shown(message, seat)
        }
    }

    fn show(&self, value: Value, seat: Option<usize>, text: &mut String, depth: u32) -> Flow<()> {
        sure(depth < 2 * NESTING && text.len() < 4 * TEXT)?;
        self.effort.add(4)?;
        let (program, index) = (self.program, value.index());
        let inner = |it: Value, text: &mut String| self.show(it, seat, text, depth + 1);
        let hung = |label: Value, holder: Value, text: &mut String| {
            inner(label, text)?;
            text.push_str(" (");
            inner(holder, text).map(|()| text.push(')'))
        };
        let cells = if value.is_record() { self.heap.items(value) } else { &[] };
        match value {
            Value::NONE => text.push_str("none"),
            Value::TRUE | Value::FALSE => text.push_str(if value.holds() { "Yes" } else { "No" }),
            _ if value.is(Atom::Text) || value.is(Atom::Words) => text.push_str(&program.texts[index]),
            _ if value.is_thing() => inner(self.cell(value, cell::LABEL), text)?,
            _ if value.is(Atom::Constant) => inner(program.constant_labels[index], text)?,
            _ if value.is(Atom::Table) => inner(program.tables[index].label, text)?,
            _ if value.is(Atom::Dice) => text.push_str(&self.dice.spelt(index)),
            _ if value.is(Atom::Zone) => {
                match (program.zone_labels[self.game.zones[index].model], self.game.zones[index].holder) {
                    (label, Value::NONE) => inner(label, text)?,
                    (label, holder) => hung(label, holder, &mut *text)?,
                }
            }
            _ if value.is_a(Record::VeiledZone) => hung(program.zone_labels[cells[0].index()], cells[1], text)?,
            _ if value.is_a(Record::Composed) => cells[2..].iter().try_for_each(|&it| inner(it, text))?,
            _ if value.is_a(Record::Secret) => match *cells {
                [it, viewers, ..] if seat.is_none_or(|seat| viewers.index() >> seat & 1 == 1) => inner(it, text)?,
                [_, _, Value::NONE, _] => text.push('?'),
                _ => text.push_str(&format!("[{} #{}]", self.shown(cells[2], seat)?, cells[3].index())),
            },
            _ if value.is_a(Record::List) || value.is_a(Record::Map) => {
                let start = text.len();
                for (place, &item) in cells.iter().enumerate() {
                    text.push_str(if place == 0 {
                        ""
                    } else if value.is_a(Record::Map) && place % 2 == 1 {
                        ": "
                    } else {
                        ", "
                    });
                    inner(item, text)?;
                }
                text.push_str(if text.len() == start { "nothing" } else { "" });
            }
            _ => text.push_str(&self.figure(value, cells)?),
        }
        Ok(())
    }

    fn figure(&self, value: Value, cells: &[Value]) -> Flow<String> {
        let size = |place: usize, digits: usize| Ok::<_, Exit>(general(self.real(cells[place])?, digits));
        let centre = || Ok::<_, Exit>(format!("({}, {})", size(0, 12)?, size(1, 12)?));
        Ok(if let Some(real) = value.as_real() {
            general(real + 0.0, 10)
        } else if value.is_a(Record::Point) {
            centre()?
        } else if value.is_a(Record::Shape) {
            let [_, _, width, height, rounding] = self.thousandths(value);
            if width == height && width == 2 * rounding {
                format!("within {} of {}", size(4, 6)?, centre()?)
            } else {
                format!("{} × {} around {}", size(2, 6)?, size(3, 6)?, centre()?)
            }
        } else if value.is_a(Record::Roll) {
            let symbols: Vec<_> =
                self.heap.items(listed(cells[1])?).iter().filter(|it| it.is(Atom::Constant)).collect();
            let total =
                (cells[0] != Value::ZERO || symbols.is_empty()).then(|| self.whole(cells[0]).map(|it| it.to_string()));
            total
                .into_iter()
                .chain(symbols.into_iter().map(|&it| self.shown(it, None)))
                .collect::<Flow<Vec<_>>>()?
                .join(", ")
        } else {
            self.whole(value)?.to_string()
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reals_are_written_as_printf_does() {
        let written =
            [0.0, 2.5, 100.0, 1.0 / 3.0, 1e10, 1234567890.0, 0.0001, 0.00001234].map(|it| super::general(it, 10));
        assert_eq!(written, ["0", "2.5", "100", "0.3333333333", "1e+10", "1234567890", "0.0001", "1.234e-05"]);
    }
}
