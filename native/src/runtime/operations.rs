//! The operations that have no instruction of their own.

use super::lists::{Ranking, listed, mapped, place_in};
use super::machine::Machine;
use super::numbers::whole;
use super::questions::Question;
use crate::dice::Operator;
use crate::document::Op::{self, *};
use crate::exit::{Exit, Flow};
use crate::program::{PLAYER, cell};
use crate::value::{Atom, Record, Value};

fn thing(value: Value) -> Flow {
    if value.is_thing() { Ok(value) } else { Err(Exit::Unsure) }
}

fn index_of(atom: Atom, value: Value) -> Flow<usize> {
    if value.is(atom) { Ok(value.index()) } else { Err(Exit::Unsure) }
}

impl Machine<'_> {
    fn part(&self, record: Record, value: Value, place: usize) -> Flow {
        if value.is_a(record) { Ok(self.heap.at(value, place)) } else { Err(Exit::Unsure) }
    }

    fn seats_from(&mut self, player: Value, skipped: usize) -> Flow {
        let (after, before) = (self.seat_of(player)? + skipped, self.seat_of(player)?);
        let (players, start) = (&self.program.players, self.heap.mark());
        self.heap.cells.extend(players[after..].iter().chain(&players[..before]));
        self.heap.since(Record::List, start)
    }

    #[inline(never)]
    pub(super) fn unary(&mut self, op: Op, a: Value) -> Flow {
        let program = self.program;
        Ok(match op {
            Count => Value::number(self.sized(mapped(a)?)?.size() / 2),
            Floor | Ceil | Round => self.rounded(op, a)?,
            Sum => {
                self.sized(listed(a)?)?;
                let total = self.heap.items(a).iter().map(|&it| Ok(self.whole(it)? as i128)).sum::<Flow<i128>>()?;
                whole(&mut self.heap, total)?
            }
            SumReal => self.sized(listed(a)?).and_then(|it| self.sum_of_reals(it))?,
            Min | Max => self.extreme(op, a)?,
            Any => Value::truth(self.position(a, Value::TRUE)?.is_some()),
            All => Value::truth(self.position(a, Value::FALSE)?.is_none()),
            First => *self.heap.items(listed(a)?).first().ok_or(Exit::Fault)?,
            Last => *self.heap.items(listed(a)?).last().ok_or(Exit::Fault)?,
            Reversed => {
                let mark = self.gather_from(listed(a)?);
                self.scratch[mark..].reverse();
                self.gathered_list(mark)?
            }
            Unique => self.unique(a)?,
            Keys | Values => self.side(a, (op == Values) as usize)?,
            Inverted => self.inverted(a)?,
            Orders => self.arrangements(a, None)?,
            Weighed => {
                let mut total = 0;
                self.weight(if a.is_a(Record::Map) { a } else { listed(a)? }, &mut total, 0)?;
                self.spend(total >> 2).map(|()| a)?
            }
            Total => self.part(Record::Roll, a, 0)?,
            Faces => self.part(Record::Roll, a, 1)?,
            DiceRolled => self.part(Record::Roll, a, 2)?,
            RowRolled => self.part(Record::Roll, a, 3)?,
            FaceValue => a.as_int().map_or(Value::ZERO, Value::int),
            FaceValues => {
                self.charge(listed(a)?, 0)?;
                self.changed(a, |machine, face| machine.unary(FaceValue, face))?
            }
            Totals => {
                let totals = self.dice.totals(index_of(Atom::Dice, a)?)?;
                self.spend(100 + totals.len())?;
                let totals = totals.into_iter().map(|it| whole(&mut self.heap, it)).collect::<Flow<Vec<_>>>()?;
                self.heap.list(&totals)?
            }
            TableDice => program.tables[index_of(Atom::Table, a)?].dice,
            Rows => program.tables[index_of(Atom::Table, a)?].rows,
            Label if a.is(Atom::Constant) => program.constant_labels[a.index()],
            Label if a.is(Atom::Table) => program.tables[a.index()].label,
            Label if a.is(Atom::Zone) => program.zone_labels[self.game.zones[a.index()].model],
            Name => self.origin(thing(a)?).name,
            Description => self.origin(thing(a)?).description,
            Copy if program.is_made_in_play(thing(a)?) || self.origin(a).design == a => Value::int(1),
            Copy => self.cell(a, cell::NUMBER),
            Seat => Value::number(self.seat_of(a)?),
            Holder => self.game.zones[index_of(Atom::Zone, a)?].holder,
            SeatsFrom | Rivals => self.seats_from(a, (op == Rivals) as usize)?,
            Meaning => self.part(Record::Branch, a, 1)?,
            ZoneOwner => self.zone_owner(index_of(Atom::Zone, a)?)?,
            Exists => Value::truth(self.exists(a)),
            Spare => self.spare(a)?,
            _ => return Err(Exit::Unsure),
        })
    }

    #[inline(never)]
    pub(super) fn binary(&mut self, op: Op, a: Value, b: Value) -> Flow {
        Ok(match op {
            Remainder | Ratio => self.arithmetic(op, a, b)?,
            HasKey => Value::truth(self.key_place(b, a)?.is_some()),
            Merge => {
                let mark = self.gather_from(mapped(a)?);
                self.gather_from(mapped(b)?);
                self.gathered_map(mark)?
            }
            WithoutKeys => self.without_keys(a, b)?,
            Span => self.span(a, b)?,
            Remove => self.subtracted(a, b)?,
            Position => Value::number(self.position(a, b)?.ok_or(Exit::Fault)?),
            Take | Drop => {
                let count = self.whole(b)?.clamp(0, listed(a)?.size() as i64) as usize;
                self.sized(if op == Take {
                    a.over(a.start(), count)
                } else {
                    a.over(a.start() + count, a.size() - count)
                })?
            }
            Retotalled if b.is_none() => self.heap.make(Record::Roll, &[a, Value::EMPTY, b, b, b])?,
            Retotalled => {
                let [faces, dice, row] = [self.part(Record::Roll, b, 1)?, self.heap.at(b, 2), self.heap.at(b, 3)];
                self.heap.make(Record::Roll, &[a, faces, dice, row, Value::NONE])?
            }
            OfDesign => {
                self.toil(listed(a)?.size())?;
                self.filtered(a, |machine, it| Ok(machine.design_of(thing(it)?) == b || it == b))?
            }
            _ => return Err(Exit::Unsure),
        })
    }

    /// `index` is what the operation refers to, or its site. Lowering adds a last operand to some.
    #[inline(never)]
    pub(super) fn routine(&mut self, stack: &mut [Value], op: Op, index: usize, operands: &[Value]) -> Flow {
        let (program, nothing) = (self.program, |(): ()| Value::NONE);
        match (op, operands) {
            (Call, &[ref arguments @ .., result]) => self.adjust(stack, index, arguments, result),
            (Map, _) if operands.len().is_multiple_of(2) => {
                let mark = self.scratch.len();
                self.scratch.extend_from_slice(operands);
                self.gathered_map(mark)
            }
            (Gather, &[list, item]) => self.heap.appended(listed(list)?, &[item]).and_then(|it| self.sized(it)),
            (Shape, &[centre, width, height, rounding]) => self.shape(centre, width, height, rounding),
            (WithItem, &[list, place, value]) => self.with_cell(list, place_in(list, place)?, value),
            (WithEntry, &[map, key, value]) => self.with_entry(map, key, value),
            (Subsets, &[list, least, most]) => {
                self.arrangements(list, std::option::Option::Some((self.whole(least)?, self.whole(most)?)))
            }
            (Ranked, &[pairs]) => self.ranked(Ranking::ALL[index], pairs),
            (Pool, &[count, sides]) => {
                self.dice.pool(count, sides, index, program.ways.always_compounds, &program.texts)
            }
            (Dice, _) => self.dice.combined(Operator::numbered(index), operands),
            (IsThing, &[it]) => {
                self.work -= 2 * program.origins[index].copies.size() as i64;
                Ok(Value::truth(it.is_thing() && self.cell(it, cell::ORIGIN).index() == index))
            }
            (Copies, _) => {
                self.toil(4 * program.origins[index].copies.size())?;
                self.filtered(program.origins[index].copies, |machine, it| Ok(machine.exists(it)))
            }
            (Neighbour, &[player, step]) => {
                let seat = self.seat_of(player)? as i64 + self.whole(step)?;
                Ok(program.players[seat.rem_euclid(program.players.len() as i64) as usize])
            }
            (Active, _) => Ok(self.game.active),
            (Running, _) => self.toil(4 * self.game.running.len()).map(|()| Value::truth(self.is_running(index))),
            (Unused, &[key]) => {
                let used = program.events[index].period.map_or(Value::EMPTY, |period| self.game.used[period]);
                self.toil(80 * used.size())?;
                Ok(Value::truth(self.position(used, key)?.is_none()))
            }
            (Branch, &[meaning, _, key]) => self.heap.make(Record::Branch, &[key, meaning]),

            (Text, &[parts]) => self.composed(parts),
            (Veil | VeilBy | VeilField | VeilState, _) => self.veil(stack, op, index, operands),
            (Say, &[message, audience]) => self.note_said(message, audience).map(nothing),
            (Reveal, &[things, audience]) => self.reveal(stack, listed(things)?, audience).map(nothing),
            (Fail, _) => Err(Exit::Fault),
            (Todo, _) => self.reach_todo(index).map(nothing),
            (TodoValue, &[fallback]) => self.reach_todo(index).map(|()| fallback),

            (SetField, &[it, value]) => self.assign(index, it, value).map(nothing),
            (SetOwner, &[it, player]) => self.set_owner(it, player).map(nothing),
            (New, &[label, settings]) if index != PLAYER => {
                self.create(stack, program.kinds[index].origin, label, mapped(settings)?)
            }
            (Destroy, &[things]) => self.destroy(listed(things)?).map(nothing),
            (Move, &[things, target, bottom]) => self.move_things(stack, listed(things)?, target, bottom),
            (Effect, &[label, owner, kept]) => {
                self.start_effect(stack, program.first_effect + index, label, owner, kept)
            }
            (Keep, &[effect, pattern, at_start]) => {
                self.keep(effect, std::option::Option::Some(index), at_start.holds(), listed(pattern)?)
            }
            (KeepForever, &[effect]) => self.keep(effect, None, false, Value::EMPTY),
            (Stop, _) => self.stop(stack, index),
            (Finish, &[winners]) => {
                self.game.winning = if winners.is_none() { winners } else { listed(winners)? };
                Err(Exit::Finish)
            }
            (Proceed, &[chain, changes]) => self.proceed(stack, chain, mapped(changes)?),

            (Question, &[player, prompt, pool, way_out, least, most]) => {
                self.heap.list(&[Value::number(index), player, prompt, listed(pool)?, way_out, least, most])
            }
            (AskOne, &[player, prompt, values]) => self.ask_one(stack, index, player, prompt, listed(values)?),
            (Ask, &[question]) => self.ask(stack, Err(self::Question::read(self, question)?)),
            (Secretly, &[questions]) => self.secretly(stack, mapped(questions)?),
            (AskPlace, _) => self.ask_place(stack, index, operands.try_into().map_err(|_| Exit::Unsure)?),
            (Offer, _) => self.fire(stack, index, operands),
            (Offers, &[player, arguments, action, wanted]) => {
                self.offers(stack, index, player, listed(arguments)?, action, mapped(wanted)?)
            }
            (Window, _) => self.open_window(stack),

            (Roll, &[dice, roller, table, about, purpose]) => {
                self.roll(stack, [dice, roller, table, about, purpose, Value::number(index)])
            }
            (Random, &[items]) => self.pick(index, listed(items)?),
            (Shuffled, &[items]) => self.shuffled(index, listed(items)?),
            (Shuffle, &[zone]) => self.shuffle(stack, index, zone).map(nothing),
            (LookUp, &[table, total]) => self.look_up(stack, table, total),
            (Can, &[row, arguments]) => self.can_resolve(stack, thing(row)?, arguments).map(Value::truth),
            (Resolve, &[row, arguments]) => self.resolve(stack, thing(row)?, arguments),
            _ => Err(Exit::Unsure),
        }
    }
}
