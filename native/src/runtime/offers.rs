//! `offer`: an action is picked, then each of its parameters, and then it runs.

use super::frames::Frame;
use super::legality::{Offering, event_arguments};
use super::lists::listed;
use super::machine::{Arguments, Machine};
use super::state::Busy;
use crate::document::Form;
use crate::exit::{Exit, Flow, sure};
use crate::program::{ACTION_HEADER, Action, Level, Parameter};
use crate::value::Value;

/// An offer under way.
#[derive(Clone, Copy)]
pub struct Picking {
    pub site: usize,
    pub offering: Offering,
    pub choices: Value,
    /// `none` while the action itself is being asked.
    pub choice: Value,
    pub picks: Value,
    /// The start of a parameter that is a list.
    pub items: Value,
    /// The choice, picks and items of each earlier step that had several options, for going back.
    pub earlier: Value,
}

impl Picking {
    pub fn visit(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        let Self { offering, choices, choice, picks, items, earlier, .. } = self;
        [&mut offering.arguments, &mut offering.rulings, choices, choice, picks, items, earlier]
            .into_iter()
            .for_each(visit);
    }

    pub fn can_go_back(&self) -> bool {
        self.earlier.size() > 0
    }
}

impl<'p> Machine<'p> {
    /// What offering a menu does, hooks aside. After the menu's own arguments come its way out and the site.
    pub fn offer(&mut self, stack: &mut [Value], menu: usize, arguments: &[Value]) -> Flow {
        let &[player, ref own @ .., way_out, site] = arguments else { return Err(Exit::Unsure) };
        self.has_stack()?;
        let own = self.heap.list(own)?;
        let (offering, mut choices) = self.legal_actions(stack, menu, player, own, Value::NONE)?;
        for place in 0..choices.size() {
            let (action, header) = self.header(&offering, self.heap.at(choices, place));
            match self.program.events[action.event].label {
                Some(label) => self.call(stack, label, &header)?,
                None => {
                    self.written_down(stack, if action.level == Level::Effect { Value::NONE } else { header[2] })?
                }
            };
        }
        if !way_out.is_none() && !offering.is_forced {
            choices = self.heap.appended(choices, &[Value::WAY_OUT])?;
        }
        if choices.size() == 0 {
            return Err(Exit::Fault);
        }
        let (choice, empty) = (Value::NONE, Value::EMPTY);
        self.go_on_picking(
            stack,
            Picking { site: site.index(), offering, choices, choice, picks: empty, items: empty, earlier: empty },
        )
    }

    /// The action that is being picked, with its header and its parameters so far.
    pub fn known_of(&self, picking: &Picking) -> (&'p Action, Arguments) {
        let (action, mut known) = self.header(&picking.offering, picking.choice);
        known.extend(self.heap.items(picking.picks).iter().copied());
        (action, known)
    }

    /// The one that is being asked; none while the action itself is.
    pub fn parameter_of(&self, picking: &Picking) -> Option<&'p Parameter> {
        let action =
            picking.choice.is_record().then(|| &self.program.actions[self.heap.at(picking.choice, 0).index()])?;
        action.parameters.get(picking.picks.size())
    }

    /// The items that may come after `items` on the way to `candidate`; none if it cannot be reached.
    pub fn rest_towards(&mut self, candidate: Value, items: Value, form: Form) -> Flow<Option<Value>> {
        let (start, size, mut rest) = (listed(candidate)?.start(), items.size(), candidate);
        if form == Form::Order {
            let starts_so = candidate.size() >= size && self.equal(candidate.over(start, size), items)?;
            return Ok(starts_so.then(|| candidate.over(start + size, (candidate.size() - size).min(1))));
        }
        for place in 0..size {
            let Some(found) = self.position(rest, self.heap.at(items, place))? else { return Ok(None) };
            rest = self.heap.without(rest, found)?;
        }
        Ok(Some(rest))
    }

    /// What can be answered next; and for a list, the candidate that the items so far already make.
    fn next_values(&mut self, stack: &mut [Value], picking: &Picking, form: Form) -> Flow<(Value, Value)> {
        let (action, mut known) = self.known_of(picking);
        let candidates = self.next_picks(stack, &picking.offering, action, &mut known)?;
        if form == Form::One {
            return Ok((candidates, Value::NONE));
        }
        let (mut values, mut whole) = (Vec::new(), Value::NONE);
        for place in 0..candidates.size() {
            let (candidate, earlier) = (listed(self.heap.at(candidates, place))?, values.len());
            self.toil((1 + candidate.size()) * (10 + earlier))?;
            let Some(rest) = self.rest_towards(candidate, picking.items, form)? else { continue };
            whole = if rest.size() == 0 { candidate } else { whole };
            for &item in self.heap.items(rest) {
                if !values[..earlier].iter().try_fold(false, |any, &it| Ok::<_, Exit>(any || self.equal(it, item)?))? {
                    values.push(item);
                }
            }
        }
        values.extend((!whole.is_none()).then_some(Value::DONE));
        Ok((self.heap.list(&values)?, whole))
    }

    /// Only a menu's own prompt is kept. A parameter's is worked out in case it fails.
    fn picking_prompt(&mut self, stack: &mut [Value], picking: &Picking) -> Flow {
        if let Some(parameter) = self.parameter_of(picking) {
            parameter.prompt.map_or(Ok(Value::NONE), |it| self.call(stack, it, &self.known_of(picking).1))?;
            return self.written_down(stack, picking.items).map(|_| Value::NONE);
        }
        let Some(label) = self.program.events[picking.offering.menu].label else { return Ok(Value::NONE) };
        let mut arguments = self.unpacked(picking.offering.arguments)?;
        arguments.try_insert(0, picking.offering.player).map_err(|_| Exit::Unsure)?;
        self.call(stack, label, &arguments)
    }

    fn go_on_picking(&mut self, stack: &mut [Value], mut picking: Picking) -> Flow {
        loop {
            let (values, whole) = match (picking.choice, self.parameter_of(&picking)) {
                (Value::NONE, _) => (picking.choices, Value::NONE),
                (Value::WAY_OUT, _) => return self.note_declined(&picking).map(|()| Value::FALSE),
                (_, None) => return self.act(stack, &picking),
                (_, Some(parameter)) => self.next_values(stack, &picking, parameter.form)?,
            };
            let value = match self.heap.items(values).first() {
                // Only in a sample, where what was on offer may have depended on a secret.
                None => return Ok(Value::FALSE),
                Some(&Value::DONE) => Value::DONE,
                Some(_) => {
                    let prompt = self.picking_prompt(stack, &picking)?;
                    self.pose_to(stack, picking.site, picking.offering.player, prompt, values)?
                }
            };
            if value == Value::PAUSE {
                return self.suspend(Frame::Picked { picking, whole });
            }
            self.take_pick(&mut picking, value, whole)?;
        }
    }

    fn take_pick(&mut self, picking: &mut Picking, value: Value, whole: Value) -> Flow<()> {
        match self.parameter_of(picking).map(|it| it.form) {
            None => picking.choice = value,
            _ if value == Value::DONE => {
                (picking.picks, picking.items) = (self.heap.appended(picking.picks, &[whole])?, Value::EMPTY)
            }
            Some(Form::One) => picking.picks = self.heap.appended(picking.picks, &[value])?,
            Some(_) => picking.items = self.heap.appended(picking.items, &[value])?,
        }
        Ok(())
    }

    pub(super) fn picked(&mut self, stack: &mut [Value], mut picking: Picking, whole: Value, value: Value) -> Flow {
        let earlier = picking.earlier;
        if value == Value::BACK {
            sure(picking.can_go_back())?;
            [picking.choice, picking.picks, picking.items] =
                self.heap.parts(earlier.over(earlier.start() + earlier.size() - 3, 3));
            picking.earlier = earlier.over(earlier.start(), earlier.size() - 3);
        } else {
            picking.earlier = self.heap.appended(earlier, &[picking.choice, picking.picks, picking.items])?;
            self.take_pick(&mut picking, value, whole)?;
        }
        self.go_on_picking(stack, picking)
    }

    fn act(&mut self, stack: &mut [Value], picking: &Picking) -> Flow {
        let (action, known) = self.known_of(picking);
        self.written_down(stack, known[2])?;
        self.written_down(stack, known[ACTION_HEADER - 1])?;
        let shown = self.written_down(stack, picking.picks)?;
        self.note_acted(picking, action.event, shown)?;
        self.mark_used(stack, action.event, &known)?;
        match self.fire(stack, action.event, &event_arguments(action, &known))? {
            Value::PAUSE => self.suspend(Frame::Acted),
            _ => Ok(Value::TRUE),
        }
    }

    /// A quick look, since the answer is nearly always no.
    fn anyone_might(&mut self, stack: &mut [Value]) -> Flow<bool> {
        let program = self.program;
        for action in
            program.anytime.iter().flat_map(|&menu| &program.events[menu].actions).map(|&it| &program.actions[it])
        {
            if action.level != Level::Top {
                return Ok(true);
            }
            for &player in &program.players {
                let header = [action.thing, player, Value::NONE, Value::EMPTY, Value::EMPTY];
                if self.all_hold(stack, &action.gate, &header)? {
                    let Some(first) = action.parameters.first() else { return Ok(true) };
                    if self.candidates(stack, first, false, &mut header.into_iter().collect())?.size() > 0 {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Offers each `anytime` menu to all who can use it. The questions that this raises open no further window.
    pub(super) fn open_window(&mut self, stack: &mut [Value]) -> Flow {
        if self.game.busy.iter().any(|it| it.event.is_none()) || !self.leaving_nothing(stack, Self::anyone_might)? {
            return Ok(Value::NONE);
        }
        let busy = self.game.busy.len();
        self.game.busy.push(Busy { hook: 0, holder: Value::NONE, event: None, arguments: Value::EMPTY });
        if self.window(stack, self.seat_of(self.game.active).unwrap_or(0), 0, true)? == Value::PAUSE {
            return self.suspend(Frame::RestoreBusy(busy));
        }
        self.game.busy.truncate(busy);
        Ok(Value::NONE)
    }

    /// Each player, from the seat `first`, may act until they pass. `again` says whether the one at `turn` has yet to.
    pub(super) fn window(&mut self, stack: &mut [Value], first: usize, mut turn: usize, mut again: bool) -> Flow {
        let (players, menus) = (&self.program.players, &self.program.anytime);
        loop {
            turn += !again as usize;
            if turn >= players.len() * menus.len() {
                return Ok(Value::NONE);
            }
            self.spend(1)?;
            let (menu, player) = (menus[turn % menus.len()], players[(first + turn / menus.len()) % players.len()]);
            again = self.offers_anything(stack, menu, player, Value::EMPTY)?;
            if again {
                match self.fire(stack, menu, &[player, Value::TRUE, Value::number(self.program.events[menu].site)])? {
                    Value::PAUSE => return self.suspend(Frame::Window { first, turn }),
                    acted => again = acted.holds(),
                }
            }
        }
    }
}
