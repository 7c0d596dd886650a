//! What a paused game will do with an answer. A rule that must wait gives `PAUSE`, and each caller in turn adds a frame.

use super::hooks::Hearing;
use super::machine::Machine;
use super::offers::Picking;
use super::questions::Question;
use crate::code::{Label, Register};
use crate::exit::Flow;
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Frame {
    Function {
        function: usize,
        next: Label,
        to: Register,
        registers: Value,
    },
    Begin,
    Land {
        site: usize,
        table: Value,
    },
    InsteadChosen {
        chain: Value,
    },
    RestoreBusy(usize),
    RestoreActive(Value),
    RunAll(Hearing),
    HookChosen {
        hearing: Hearing,
        result: Value,
    },
    Body {
        event: usize,
        arguments: Value,
    },
    /// The only frame that is handed a passing `stop`.
    Conclude {
        after: Hearing,
        level: usize,
        active: Value,
    },
    Batch {
        chains: Value,
        batch: usize,
    },
    Postponed {
        chains: Value,
    },
    Move {
        things: Value,
        target: Value,
        bottom: Value,
    },
    Picked {
        picking: Picking,
        whole: Value,
    },
    Acted,
    Window {
        first: usize,
        turn: usize,
    },
    Asked(Question),
    Sealed {
        keys: Value,
    },
    Placed {
        region: Value,
    },
}

impl Frame {
    pub fn visit(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        use Frame::*;
        match self {
            Begin | Land { .. } | RestoreBusy(_) | Acted | Window { .. } => {}
            Function { registers: value, .. }
            | InsteadChosen { chain: value }
            | RestoreActive(value)
            | Body { arguments: value, .. }
            | Batch { chains: value, .. }
            | Postponed { chains: value }
            | Placed { region: value }
            | Sealed { keys: value } => visit(value),
            Move { things: first, target: second, .. } => {
                visit(first);
                visit(second);
            }
            RunAll(hearing) => hearing.visit(visit),
            HookChosen { hearing, result: value } | Conclude { after: hearing, active: value, .. } => {
                hearing.visit(visit);
                visit(value);
            }
            Picked { picking, whole } => {
                picking.visit(visit);
                visit(whole);
            }
            Asked(question) => question.visit(visit),
        }
    }
}

impl Machine<'_> {
    pub fn suspend(&mut self, frame: Frame) -> Flow {
        self.unwound.push(frame);
        Ok(Value::PAUSE)
    }

    pub(super) fn resume(&mut self, stack: &mut [Value], frame: Frame, answer: Value) -> Flow {
        match frame {
            Frame::Function { function, next, to, registers } => {
                let (kept, all) = (registers.size(), self.program.functions[function].registers);
                stack[..kept].copy_from_slice(self.heap.items(registers));
                stack[kept..all.max(kept)].fill(Value::ZERO);
                stack[to as usize] = answer;
                self.execute(stack, function, next)
            }
            Frame::Begin => self.begin_game(stack),
            Frame::Land { site, table } => self.land(stack, site, table, answer),
            Frame::InsteadChosen { chain } => self.instead_chosen(stack, chain, answer),
            Frame::RestoreBusy(busy) => {
                self.game.busy.truncate(busy);
                Ok(answer)
            }
            Frame::RestoreActive(active) => {
                self.game.active = active;
                Ok(answer)
            }
            Frame::RunAll(hearing) => self.run_all(stack, hearing, answer),
            Frame::HookChosen { hearing, result } => self.hook_chosen(stack, hearing, result, answer),
            Frame::Body { event, arguments } => self.real_with(stack, event, arguments),
            Frame::Conclude { after, level, active } => self.conclude(stack, after, level, active, answer),
            Frame::Batch { chains, batch } => self.run_batch(stack, chains, batch),
            Frame::Postponed { chains } => self.run_postponed(stack, chains),
            Frame::Move { things, target, bottom } => self.move_things(stack, things, target, bottom),
            Frame::Picked { picking, whole } => self.picked(stack, picking, whole, answer),
            Frame::Acted => Ok(Value::TRUE),
            Frame::Window { first, turn } => self.window(stack, first, turn, answer.holds()),
            Frame::Asked(question) => self.ask_further(stack, question, answer),
            Frame::Sealed { keys } => self.one_answered(stack, keys, answer),
            Frame::Placed { .. } => Ok(if answer == Value::WAY_OUT { Value::NONE } else { answer }),
        }
    }
}
