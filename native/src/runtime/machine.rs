//! Drives a game: starts it, gives it answers, and resumes its paused rules until the next decision.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::calls::{Caller, Recent, Remembered};
use super::chance::Drawer;
use super::decisions::Decision;
use super::frames::Frame;
use super::listeners::Listener;
use super::state::{Counts, Seed, State};
use super::steady::Kept;
use crate::dice::DiceTable;
use crate::exit::{DEPTH, Effort, Exit, Flow, HISTORY, STACK, STEPS, WORK, stack_address, sure};
use crate::heap::Heap;
use crate::playing::samples::Recollection;
use crate::program::{MOST_ARGUMENTS, Program, cell};
use crate::value::Value;

/// Any register can be reached with no test of bounds, since this many always follow a function's first.
pub const WINDOW: usize = 1 << 16;
pub const KEY_HINTS: usize = 1024;
const RUNS_BETWEEN_LOOKS: u32 = 256;

pub type Arguments = ArrayVec<Value, MOST_ARGUMENTS>;

pub struct Machine<'p> {
    pub program: &'p Program,
    pub heap: Heap,
    pub dice: DiceTable,
    pub drawer: Drawer,
    /// The game that rules run on. Others wait aside, and are swapped in.
    pub game: State,
    pub first: Arc<State>,
    /// The steps and the work that are left until the next decision.
    pub fuel: i64,
    pub work: i64,
    pub depth: u32,
    pub effort: Effort,
    stack_start: usize,
    pub stop_level: usize,
    pub unwound: Vec<Frame>,
    /// Room for lists and listeners that are being gathered. Each user leaves it as long as it found it.
    pub scratch: Vec<Value>,
    pub listeners: Vec<Listener>,
    pub(super) callers: Vec<Caller<'p>>,
    /// Where keys were last found in long maps.
    pub(super) key_hints: [u32; KEY_HINTS],
    pub(super) recent: Box<[Recent; Recent::SLOTS]>,
    pub(super) remembered: FxHashMap<(usize, [Value; 4]), Remembered>,
    pub(super) lists_in_keys: FxHashMap<Box<[Value]>, usize>,
    /// The work that games have paid for remembered values, which a second use does not cost.
    pub(super) paid_once: i64,
    pub(super) kept: Box<[Kept; Kept::SLOTS]>,
    /// By slot, the items of a kept list.
    pub(super) kept_items: Vec<Vec<Value>>,
    pub(super) last_edition: u64,
    pub games_started: u64,
    pub recollection: Recollection,
    /// What learnt bots need, once one has been seated.
    pub mind: Option<Box<crate::learning::features::Mind>>,
    registers: Vec<Value>,
    /// Asked now and then whether to stop at once.
    pub is_interrupted: Box<dyn FnMut() -> bool + Send + Sync>,
    runs: u32,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Flow<Self> {
        let game = State {
            cells: program.first_states.clone(),
            zones: Vec::new(),
            every: vec![Value::EMPTY; program.kinds.len()],
            listening: vec![Value::EMPTY; program.hook_sets.len()],
            effects: Vec::new(),
            editions: (0..program.steady_values as u64).collect(),
            used: vec![Value::EMPTY; program.periods],
            touched: vec![Vec::new(); program.state_resets.len()],
            set_aside: Vec::new(),
            running: Vec::new(),
            busy: Vec::new(),
            postponed: Vec::new(),
            stack: Vec::new(),
            decision: None,
            sealed: Vec::new(),
            active: Value::NONE,
            winning: Value::NONE,
            over: false,
            made: Vec::new(),
            made_by_kind: vec![0; program.kinds.len()],
            counts: Counts::default(),
            seed: Seed::new(),
            ask_single: false,
            fails_on_todo: false,
            watch: None,
        };
        let mut machine = Self {
            program,
            heap: Heap::above(&program.literals),
            dice: program.dice.clone(),
            drawer: Drawer::default(),
            first: Arc::new(game.clone()),
            game,
            fuel: 0,
            work: 0,
            depth: 0,
            effort: Effort::default(),
            stack_start: 0,
            stop_level: 0,
            unwound: Vec::new(),
            scratch: Vec::new(),
            listeners: Vec::new(),
            callers: Vec::new(),
            key_hints: [0; KEY_HINTS],
            recent: Box::new([Recent::UNUSED; Recent::SLOTS]),
            remembered: FxHashMap::default(),
            lists_in_keys: FxHashMap::default(),
            paid_once: 0,
            // An array this large could be built on the stack first, and a thread's may be small.
            kept: vec![Kept::UNUSED; Kept::SLOTS].try_into().map_err(|_| Exit::Unsure)?,
            kept_items: vec![Vec::new(); Kept::SLOTS],
            last_edition: program.steady_values as u64,
            games_started: 0,
            recollection: Recollection::default(),
            mind: None,
            registers: vec![Value::ZERO; 2 * WINDOW],
            is_interrupted: Box::new(|| false),
            runs: 0,
        };
        machine.guarded(Self::set_up)?;
        machine.heap.last_for_good();
        machine.first = Arc::new(machine.game.clone());
        Ok(machine)
    }

    /// The state in which games start. Formulas run field by field, so that each may read the fields above it.
    fn set_up(&mut self, stack: &mut [Value]) -> Flow<()> {
        let program = self.program;
        self.fuel = 2 * STEPS;
        for (model, _) in program.zones.iter().enumerate().filter(|it| it.1.holders.is_none()) {
            self.new_zone(model, Value::NONE);
        }
        let mut due = Vec::new();
        for &(thing, origin, identity) in &program.first_things {
            self.place(thing, origin, identity);
            let origin = &program.origins[origin];
            let model =
                if origin.design == thing && origin.copies.size() > 0 { self.heap.at(origin.copies, 0) } else { thing };
            due.extend(origin.formulas.iter().map(|&(field, function)| (field, thing, function, model)));
        }
        for (index, kind) in program.kinds.iter().enumerate().filter(|it| it.1.is_listed) {
            let things =
                program.first_things.iter().filter(|it| kind.kinds.hold(it.0) && program.origins[it.1].design != it.0);
            self.game.every[index] = self.heap.list(&things.map(|it| it.0).collect::<Vec<_>>())?;
        }
        due.sort_by_key(|it| it.0);
        for (field, thing, function, model) in due {
            self.game.cells[thing.row() + program.fields[field].offset] = self.call(stack, function, &[model])?;
        }
        for (index, state) in program.document.rulebook.states.iter().enumerate() {
            if let Some(code) = state.code.as_ref().filter(|_| program.first_states[index] == Value::ABSENT) {
                self.game.cells[index] = self.call(stack, code.target, &[Value::NONE])?;
            }
        }
        Ok(())
    }

    /// Puts a game that has not started in the place of the current one, and forgets all others.
    pub fn new_game(&mut self, seed: &str) -> Flow<()> {
        self.heap.clear();
        self.recollection.clear();
        self.games_started += 1;
        self.game.copy_from(&self.first);
        // This game has yet to pay for the remembered values that kept results used.
        self.outdate_all();
        self.game.seed = Seed::from(seed).map_err(|_| Exit::Unsure)?;
        Ok(())
    }

    /// Calls into the rules from outside a run, with a new allowance.
    #[inline]
    pub fn guarded<T>(&mut self, work: impl FnOnce(&mut Self, &mut [Value]) -> Flow<T>) -> Flow<T> {
        self.runs = self.runs.wrapping_add(1);
        let is_time_to_look = self.runs.is_multiple_of(RUNS_BETWEEN_LOOKS)
            || self.fuel < STEPS - STEPS / 64
            || self.work < WORK - WORK / 64;
        if is_time_to_look && (self.is_interrupted)() {
            return Err(Exit::Interrupted);
        }
        let mut registers = std::mem::take(&mut self.registers);
        // A panic that was contained has dropped them.
        registers.resize(2 * WINDOW, Value::ZERO);
        self.callers.clear();
        (self.fuel, self.work, self.depth) = (STEPS, WORK, 0);
        self.stack_start = stack_address();
        self.effort.reset();
        self.dice.effort.reset();
        let result = work(self, &mut registers);
        self.registers = registers;
        self.scratch.clear();
        self.listeners.clear();
        self.unwound.clear();
        // Some charges are made with no test, and a rule error after the limit is not the one that Python meets.
        sure(self.fuel >= 0 && self.work >= 0 || result.as_ref().err() == Some(&Exit::Interrupted))?;
        result
    }

    /// Runs something with another game in the place of the current one.
    pub fn within<T>(&mut self, game: &mut State, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.game, game);
        let result = work(self);
        std::mem::swap(&mut self.game, game);
        result
    }

    pub fn start(&mut self) -> Flow<()> {
        self.game.stack.push(Frame::Begin);
        self.guarded(|machine, stack| machine.run(stack, Value::NONE))
    }

    pub(super) fn begin_game(&mut self, stack: &mut [Value]) -> Flow {
        self.fire(stack, self.program.document.rulebook.start.ok_or(Exit::Unsure)?, &[])
    }

    /// Answers an open decision with the option at an index.
    #[inline]
    pub fn choose(&mut self, decision: &Decision, index: usize) -> Flow<()> {
        self.give(decision, self.heap.items(decision.values)[index])
    }

    pub fn give(&mut self, decision: &Decision, value: Value) -> Flow<()> {
        self.guarded(|machine, stack| {
            machine.note_step(decision, value)?;
            machine.note_answer(stack, decision.site, decision.seat, value, decision.options())?;
            machine.game.counts.answered += 1;
            let slot = machine.game.sealed.iter().position(|it| it.decision.is_some_and(|it| it.id == decision.id));
            let answer = if let Some(slot) = slot { machine.heap.list(&[Value::number(slot), value])? } else { value };
            machine.run(stack, answer)
        })
    }

    /// Hands an answer to the innermost frame, and goes on to the next decision or to the end.
    fn run(&mut self, stack: &mut [Value], mut answer: Value) -> Flow<()> {
        self.game.decision = None;
        while let Some(frame) = self.game.stack.pop() {
            self.depth = self.game.stack.len() as u32;
            sure(self.game.counts.entries < HISTORY && self.depth < DEPTH)?;
            answer = match self.resume(stack, frame, answer) {
                Ok(Value::PAUSE) => {
                    self.game.stack.extend(self.unwound.drain(..).rev());
                    return Ok(());
                }
                Ok(result) => result,
                Err(Exit::Stop) => {
                    let catcher = self.game.stack.iter().rposition(|it| matches!(it, Frame::Conclude { .. }));
                    self.game.stack.truncate(catcher.ok_or(Exit::Unsure)? + 1);
                    Value::STOPPED
                }
                Err(Exit::Finish) => break,
                Err(exit) => {
                    self.game.decision = None;
                    self.game.sealed.clear();
                    return Err(exit);
                }
            };
        }
        self.game.stack.clear();
        self.game.running.clear();
        self.game.over = true;
        Ok(())
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Flow<()> {
        self.fuel -= steps as i64;
        sure(self.fuel >= 0)
    }

    #[inline(always)]
    pub fn toil(&mut self, work: usize) -> Flow<()> {
        self.work -= work as i64;
        sure(self.work >= 0)
    }

    /// The runtime's own calls can pile up between those of the rules, which alone count as depth.
    #[inline(always)]
    pub fn has_stack(&self) -> Flow<()> {
        sure(self.stack_start.abs_diff(stack_address()) < STACK)
    }

    pub fn score(&self, seat: usize) -> i64 {
        let score = self.game.cells[self.program.players[seat].row() + self.program.fields[0].offset];
        self.whole(score).unwrap_or(0)
    }

    /// A mask of the seats that `finish` named, or else of those with the highest score.
    pub fn winners(&self) -> u32 {
        let seats = 0..self.program.players.len();
        if self.game.winning.is_none() {
            let highest = seats.clone().map(|seat| self.score(seat)).max();
            return seats.filter(|&seat| Some(self.score(seat)) == highest).map(|seat| 1 << seat).sum();
        }
        self.mask_of(self.game.winning) as u32
    }

    pub fn invariants_hold(&mut self) -> Flow<bool> {
        for invariant in &self.program.document.rulebook.invariants {
            if !self.guarded(|machine, stack| machine.call(stack, invariant.function, &[]))?.holds() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub fn cell(&self, thing: Value, offset: usize) -> Value {
        self.game.cells[thing.row() + offset]
    }

    #[inline(always)]
    pub fn origin(&self, thing: Value) -> &'p crate::program::Origin {
        &self.program.origins[self.cell(thing, cell::ORIGIN).index()]
    }

    #[inline(always)]
    pub fn is_player(&self, thing: Value) -> bool {
        self.program.player_kinds.hold(thing)
    }

    #[inline(always)]
    pub fn seat_of(&self, player: Value) -> Flow<usize> {
        if self.is_player(player) { Ok(self.cell(player, cell::NUMBER).index() - 1) } else { Err(Exit::Unsure) }
    }
}
