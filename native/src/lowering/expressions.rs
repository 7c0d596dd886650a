//! Expressions, each into a register.

use super::arithmetic::coordinate;
use super::operands::{is_an_owner, may_be_large, subject};
use super::{Local, Use, Writer, plain_body};
use crate::code::{Gathering, Instruction as I, Register, STEADY_ARGUMENTS, Source};
use crate::dice::Operator;
use crate::document::{Form, Node, Op};
use crate::exit::{Exit, Flow};
use crate::program::{MOST_ARGUMENTS, Site};
use crate::runtime::lists::Ranking;
use crate::value::{Atom, Value};

impl Writer<'_, '_> {
    fn routine(&mut self, node: &Node, to: Register, index: usize) -> Flow<I> {
        let base = self.arguments(&node.args)?;
        Ok(I::Routine { op: node.op, to, base, count: node.args.len() as u16, index: index as u32 })
    }

    /// A routine that needs one more operand, which is known here.
    fn routine_with(&mut self, node: &Node, to: Register, index: usize, value: Value) -> Flow<I> {
        let (base, last) = (self.arguments(&node.args)?, self.register()?);
        self.emit(I::Constant { to: last, value });
        Ok(I::Routine { op: node.op, to, base, count: node.args.len() as u16 + 1, index: index as u32 })
    }

    /// A question's or a roll's value ends with a `!` if it is private, and two if it is sealed.
    fn site(&mut self, node: &Node) -> usize {
        let marked = node.value.text();
        let name = marked.trim_end_matches('!');
        let (marks, is_an_offer) = (marked.len() - name.len(), node.op == Op::Offer);
        let form = match name {
            "subset" => Form::Subset,
            "order" => Form::Order,
            _ => Form::One,
        };
        self.linker.site(Site { at: self.line, private: marks > 0, sealed: marks > 1, is_an_offer, form })
    }

    pub(super) fn into(&mut self, node: &Node, to: Register) -> Flow<()> {
        if let Some(value) = self.known(node) {
            self.emit(I::Constant { to, value });
            return Ok(());
        }
        self.scoped(node, |it| {
            if let Some(instruction) = it.last_instruction(node, to)? {
                it.emit(instruction);
            }
            Ok(())
        })
    }

    /// Writes all that comes before the instruction that gives the value. Some nodes end with none.
    fn last_instruction(&mut self, node: &Node, to: Register) -> Flow<Option<I>> {
        let args = &node.args;
        if let Some(local) = self.local(node) {
            return Ok(Some(local.put(to)));
        }
        if self.is_a_test(node) {
            let (otherwise, end) = (self.label(), self.label());
            self.jump(node, false, otherwise)?;
            self.emit(I::Constant { to, value: Value::TRUE });
            self.emit(I::Jump { target: end });
            self.place(otherwise);
            self.emit(I::Constant { to, value: Value::FALSE });
            self.place(end);
            return Ok(None);
        }
        match node.op {
            Op::Choose => self.branches(args, |it, side| it.into(side, to))?,
            Op::Call if self.inlinable(node).is_some() => self.inlined(node, Use::Into(to))?,
            Op::Call if self.adjustable(node).is_some() => self.adjusted(node, to)?,
            Op::Gather => self.gather(node, to)?,
            _ => return self.instruction(node, to).map(Some),
        }
        Ok(None)
    }

    pub(super) fn instruction(&mut self, node: &Node, to: Register) -> Flow<I> {
        use Op::*;
        let (op, args, index) = (node.op, &node.args, node.target);
        let program = &self.linker.program;
        if matches!(op, Ask | AskOne | AskPlace | Offer | Secretly) && !program.anytime.is_empty() {
            let ignored = self.register()?;
            self.emit(I::Routine { op: Window, to: ignored, base: ignored + 1, count: 0, index: 0 });
        }
        let program = &self.linker.program;
        Ok(match op {
            Some if args[0].op == Owner => I::Owner { to, thing: self.operand(subject(&args[0]))?, is_needed: true },
            Some => I::Some { to, from: self.source(&args[0])?, is_owner: is_an_owner(&args[0]) },
            State if index < program.first_states.len() => I::State { to, cell: index as u32 },
            Field | ZoneOf | Place => self.field(node, to)?,
            Cast => {
                let kinds = program.kinds[index].kinds;
                I::Cast { to, from: self.operand(&args[0])?, kinds }
            }
            Label => I::LabelOf { to, from: self.operand(&args[0])? },
            DesignOf => I::DesignOf { to, from: self.operand(&args[0])? },
            Divide => I::Divide { to, a: self.operand(&args[0])?, b: self.operand(&args[1])? },
            Centre => I::Centre { to, shape: self.source(&args[0])? },
            Sqrt => I::Sqrt { to, a: self.operand(&args[0])? },
            Real => I::Real { to, a: self.operand(&args[0])? },
            Abs => match self.of_two_coordinates(&args[0], to, true)? {
                None => I::Abs { to, a: self.operand(&args[0])? },
                std::option::Option::Some(fused) => fused,
            },
            Lesser | Larger => {
                I::Extreme { to, a: self.operand(&args[0])?, b: self.operand(&args[1])?, is_larger: op == Larger }
            }
            Owner => I::Owner { to, thing: self.operand(subject(node))?, is_needed: false },
            Contents => match self.known(&args[0]) {
                std::option::Option::Some(zone) => I::ContentsOf { to, zone },
                None => I::Contents { to, zone: self.source(&args[0])? },
            },
            Count if args[0].op == Contents => I::CountIn { to, zone: self.source(&args[0].args[0])? },
            Count if args[0].op == Keys => I::Unary { op, to, a: self.operand(&args[0].args[0])? },
            Count => I::Count { to, list: self.source(&args[0])? },
            Part => {
                I::Part { to, list: self.operand(&args[0])?, place: node.value.whole().ok_or(Exit::Unsure)? as u32 }
            }
            Item => I::Item { to, list: self.operand(&args[0])?, place: self.source(&args[1])? },
            Entry => match self.known(&args[1]).filter(|_| !may_be_large(&args[1])) {
                None => I::Entry { to, map: self.source_before(&args[0], &args[1])?, key: self.compared(&args[1])? },
                std::option::Option::Some(key) => I::EntryOf { to, map: self.source(&args[0])?, key },
            },
            Every if program.kinds[index].is_listed => I::Every { to, kind: index as u32 },
            Add | Subtract | Multiply | AddReal | SubtractReal | MultiplyReal | DivideReal => {
                self.arithmetic(node, to)?
            }
            X | Y | Width | Height | Rounding => {
                let (from, place) = coordinate(node).ok_or(Exit::Unsure)?;
                I::Coordinate { to, from: self.source(from)?, place }
            }
            Floor | Ceil | Round | Sum | SumReal | Min | Max | Any | All | First | Last | Reversed | Keys | Values
            | Inverted | Orders | Total | Faces | FaceValue | FaceValues | Totals | Weighed | RowRolled
            | DiceRolled | TableDice | Rows | Name | Description | Copy | Seat | Holder | SeatsFrom | Rivals
            | Meaning | ZoneOwner | Exists | Spare => I::Unary { op, to, a: self.operand(&args[0])? },
            Unique => I::Unary { op, to, a: self.compared(&args[0])? },
            Point => I::Point { to, x: self.operand(&args[0])?, y: self.operand(&args[1])? },
            Join => I::Join { to, a: self.operand(&args[0])?, b: self.operand(&args[1])? },
            Remainder | Ratio | Merge | Span | Take | Drop | Retotalled | OfDesign => {
                I::Binary { op, to, a: self.operand(&args[0])?, b: self.operand(&args[1])? }
            }
            WithoutKeys | HasKey | Position | Remove => I::Binary {
                op,
                to,
                a: self.compared_if(op != WithoutKeys, &args[0])?,
                b: self.compared_if(op != HasKey, &args[1])?,
            },
            Call => self.call(node, to)?,
            Invoke => I::Call { to, base: self.arguments(args)?, function: index as u32 },
            Message => self.message(args, to)?,
            Veil if !self.keeps_veils => {
                let from = self.operand(&args[0])?;
                I::WriteDown { to, from, free: self.free as Register }
            }
            VeilField if !self.keeps_veils && args.len() == 1 => {
                let (offset, kinds) = (program.fields[index].offset as u16, program.fields[index].kinds);
                let from = Source { register: self.operand(subject(node))?, offset, kinds };
                I::WriteDownField { to, from, field: index as u32, free: self.free as Register }
            }
            Text => {
                let outer = std::mem::replace(&mut self.keeps_veils, true);
                let instruction = self.routine(node, to, 0)?;
                self.keeps_veils = outer;
                instruction
            }
            Veil | VeilBy | VeilField | VeilState => {
                self.routine_with(node, to, index, Value::truth(self.keeps_veils))?
            }
            Ranked => self.routine(node, to, Ranking::read(node.value.text()).ok_or(Exit::Unsure)? as usize)?,
            Neighbour => self.routine_with(node, to, 0, Value::int(node.value.whole().ok_or(Exit::Unsure)? as i32))?,
            Dice => self.routine(node, to, Operator::read(node.value.text()).ok_or(Exit::Unsure)? as usize)?,
            Pool => {
                let spelling = self.linker.program.dice.spelling(&self.linker.document.facts, node.value.text());
                self.routine(node, to, spelling.ok_or(Exit::Unsure)?)?
            }
            Branch | Keep => {
                let value = if op == Keep {
                    Value::truth(node.value.text() == "starts")
                } else {
                    self.linker.text(node.value.text())
                };
                self.routine_with(node, to, index, value)?
            }
            Question | AskOne | Roll | Random | Shuffled | Shuffle => {
                let site = self.site(node);
                self.routine(node, to, site)?
            }
            Offer | AskPlace => {
                let site = Value::number(self.site(node));
                self.routine_with(node, to, index, site)?
            }
            List => I::List { to, base: self.arguments(args)?, count: args.len() as u16 },
            Map | Shape | WithItem | WithEntry | Subsets | IsThing | Copies | Active | Running | Unused | Can
            | Offers | LookUp | TodoValue | SetField | SetOwner | New | Destroy | Say | Reveal | Effect
            | KeepForever | Stop | Finish | Move | Ask | Secretly | Resolve | Proceed | Todo | Window | Fail => {
                self.routine(node, to, index)?
            }
            _ => I::GiveUp,
        })
    }

    fn field(&mut self, node: &Node, to: Register) -> Flow<I> {
        let (offset, kinds) = self.cell_read(node).ok_or(Exit::Unsure)?;
        Ok(match self.known(&node.args[0]).filter(|&it| kinds.hold(it)) {
            Some(thing) => I::Cell { to, cell: (thing.row() + offset) as u32 },
            None => {
                I::Field { to, from: Source { register: self.operand(subject(node))?, offset: offset as u16, kinds } }
            }
        })
    }

    fn message(&mut self, parts: &[Node], to: Register) -> Flow<I> {
        let (base, mut words) = (self.free as Register, Vec::new());
        for part in parts {
            match self.known(part).filter(|it| part.op == Op::Const && it.is(Atom::Text)) {
                Some(text) => words.push(Value::atom(Atom::Words, text.index())),
                None => self.arguments(std::slice::from_ref(part)).map(|_| words.push(Value::ABSENT))?,
            }
        }
        Ok(I::Message { to, base, words: self.linker.program.literals.list(&words)? })
    }

    fn call(&mut self, node: &Node, to: Register) -> Flow<I> {
        let body = plain_body(&self.linker.program.events[node.target]);
        if let (Some(function), [only]) = (body.filter(|&it| self.linker.remembered[it]), &node.args[..]) {
            let is_needed = only.op == Op::Some && !is_an_owner(&only.args[0]);
            let argument = self.source(subject(node))?;
            return Ok(I::RecallFor { to, base: self.register()?, argument, is_needed, function: function as u32 });
        }
        if let Some(function) = body.filter(|&it| self.is_steady(it, node.args.len())) {
            let given = self.argument_locals(node)?;
            return self.steady_call(to, &given, function);
        }
        let base = self.arguments(&node.args)?;
        Ok(match body {
            Some(function) => self.plain_call(to, base, function),
            None if node.args.len() > MOST_ARGUMENTS => I::GiveUp,
            None => I::Fire { to, base, count: node.args.len() as u16, event: node.target as u32 },
        })
    }

    pub(super) fn is_steady(&self, function: usize, arguments: usize) -> bool {
        self.linker.steady.contains_key(&function)
            && self.linker.document.rulebook.functions[function].parameters.len() == arguments
    }

    /// The last argument stands for any that the value does not take.
    pub(super) fn steady_call(&mut self, to: Register, given: &[Local], function: usize) -> Flow<I> {
        let given = if given.is_empty() { &[Local::Known(Value::NONE)] } else { given };
        let mut arguments = [0; STEADY_ARGUMENTS];
        for (place, &local) in given.iter().enumerate() {
            let register = if let Local::In(register) = local { register } else { self.line_up(&[local])? };
            arguments[place..].fill(register);
        }
        let number = self.linker.steady[&function];
        Ok(I::Steady { to, arguments, free: self.free as Register, number, function: function as u32 })
    }

    fn gather(&mut self, node: &Node, to: Register) -> Flow<()> {
        let (parts, mode) = (&node.args, node.value.text());
        let (item, is_map) = (&parts[parts.len() - 1], mode == "map");
        if mode == "count" || mode == "sum" {
            self.emit(I::Constant { to, value: Value::ZERO });
            return self.clauses(parts, &mut |it, _| {
                let b = if mode == "sum" || it.acts(item) { it.operand(item)? } else { to };
                it.emit(if mode == "sum" { I::Add { to, a: to, b } } else { I::AddInt { to, a: to, b: 1 } });
                Ok(())
            });
        }
        let made = &parts[parts.len() - 1 - is_map as usize..];
        if self.acts(node) {
            // What is gathered so far must outlast a pause, so it is a value like any other.
            let (base, count) = (self.free as Register, 0);
            self.emit(if is_map {
                I::Routine { op: Op::Map, to, base, count, index: 0 }
            } else {
                I::List { to, base, count }
            });
            return self.clauses(parts, &mut |it, _| {
                let base = it.register()?;
                it.emit(I::Copy { to: base, from: to });
                it.arguments(made)?;
                let op = if is_map { Op::WithEntry } else { Op::Gather };
                it.emit(I::Routine { op, to, base, count: 1 + made.len() as u16, index: 0 });
                Ok(())
            });
        }
        self.emit(I::StartGathering { mark: to });
        self.clauses(parts, &mut |it, _| {
            for part in made {
                let item = it.operand(part)?;
                it.emit(I::Gather { item });
            }
            Ok(())
        })?;
        self.emit(I::EndGathering { to, gathering: if is_map { Gathering::Map } else { Gathering::List } });
        Ok(())
    }
}
