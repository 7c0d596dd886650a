"""Random well-typed programs, run by the specialised runtime and by a plain evaluator, must do the same.

Each part of a program is made twice over: as text for the compiler, and as a Python closure that follows the
language reference directly. `PROGRAMS=5000 pytest tests/specialiser` runs more of them.
"""

import os
import random
from types import SimpleNamespace

import arbitre
import pytest

PROGRAMS, BATCHES = int(os.environ.get("PROGRAMS", "60")), 4
RULES, VALUES, EFFECT, TOP = 4, 2, 1, 3


class Leave(Exception):
    """`return`, `break`, `continue` or `stop`."""

    def __init__(self, word, value=None):
        self.word, self.value = word, value


class World:
    def __init__(self, program, seed):
        self.program, self.chooser = program, random.Random(seed)
        self.states, self.said, self.asked = {"s0": 0, "s1": 1}, [], []
        self.hooks = [(hook, {}, None) for hook in program.top_hooks]
        self.busy, self.runs = [], []

    def choose(self, options):
        if len(options) == 1:
            return options[0]
        self.asked.append([str(option) for option in options])
        return options[self.chooser.randrange(len(options))]

    def listeners(self, target, timing):
        found = [it for it in self.hooks if (it[0].target, it[0].timing) == (target, timing)]
        direction = -1 if timing in ("after", "adjust") else 1
        return sorted(found, key=lambda it: (direction * it[0].level, it[0].line))

    def run_hook(self, listener, n, extra, still_there):
        """Gives the hook's locals afterwards, or None if it does not apply."""
        hook, kept, _ = listener
        running, env = (id(listener), n), kept | {"n": n} | extra
        if running in self.busy or not any(listener is it for it in still_there) or not hook.guard(self, env):
            return None
        self.busy.append(running)
        try:
            hook.body(self, env)
        finally:
            self.busy.remove(running)
        return env

    def value(self, name, n):
        result = self.program.bodies[name](self, {"n": n})
        for listener in self.listeners(name, "adjust"):
            result = (self.run_hook(listener, n, {"result": result}, self.hooks) or {"result": result})[
                "result"
            ]
        return result

    def call(self, name, n):
        before, after = self.listeners(name, "before"), self.listeners(name, "after")

        def proceed(pending, n):
            for place, listener in enumerate(pending):
                extra = {"proceed": lambda n, rest=pending[place + 1 :]: proceed(rest, n)}
                if env := self.run_hook(listener, n, extra, self.hooks):
                    return env.get("outcome")
            return self.real(name, n, before, after)

        return proceed(self.listeners(name, "instead of"), n)

    def real(self, name, n, before, after):
        run, result = SimpleNamespace(name=name), None
        for listener in self.hooks:
            if listener[2] and listener[2].name == name and listener[2].run is None:
                listener[2].run = run
        self.runs.append(run)
        try:
            for listener in before:
                self.run_hook(listener, n, {}, self.hooks)
            self.program.bodies[name](self, {"n": n})
        except Leave as leave:
            if leave.word == "stop" and name != "turn":
                raise
            result = leave.value
        finally:
            self.runs.pop()
            expired = [it for it in self.hooks if it[2] and it[2].run is run]
            after = [
                it for it in self.listeners(name, "after") if any(it is heard for heard in after + expired)
            ]
            self.hooks = [it for it in self.hooks if not any(it is gone for gone in expired)]
        for listener in after:
            result = (
                self.run_hook(listener, n, {"result": result}, self.hooks + expired) or {"result": result}
            )["result"]
        return result


class Program:
    """Rule i calls only later rules, so every program ends."""

    def __init__(self, seed):
        self.random, self.names, self.lines = random.Random(seed), 0, 0
        self.bodies, self.top_hooks, self.hooks = {}, [], []
        text = ["state s0: int = 0", "state s1: int = 1"]
        for index in range(VALUES):
            source, self.bodies[f"v{index}"] = self.number(self.place(RULES, index + 1, pure=True), 2)
            text.append(f"value v{index}(n: int) -> int = {source}")
        for index in range(RULES):
            place = self.place(index + 1, returns=True)
            lines, self.bodies[f"r{index}"] = self.block(
                place, 2, lambda inner: self.leaving("return", inner)
            )
            text += [f"rule r{index}(n: int) -> int:", *lines]
        lines, self.bodies["turn"] = self.block(self.place(0), 2)
        text += [
            "phase turn(n: int):",
            *lines,
            "phase game:",
            "    for n in 1..2: turn(n)",
            '    say "{s0} {s1}"',
        ]
        for _ in range(self.random.randrange(6)):
            lines, hook = self.hook(self.place(0), TOP)
            self.top_hooks.append(hook)
            text += lines
        self.text = "\n".join(text)

    def place(self, first_rule, first_value=0, **changes):
        fields = {
            "readable": ["n"],
            "writable": [],
            "pure": False,
            "returns": False,
            "in_loop": False,
            "may_stop": True,
        }
        return SimpleNamespace(first_rule=first_rule, first_value=first_value, **fields | changes)

    def within(self, place, **changes):
        return SimpleNamespace(
            **vars(place) | {"readable": place.readable[:], "writable": place.writable[:]} | changes
        )

    def fresh(self):
        self.names += 1
        return f"x{self.names}"

    def number(self, place, depth):
        ways = ["literal", "local", "local", "state"]
        if depth:
            ways += ["sum", "product", "choice", "total", "count"] + ["value"] * (place.first_value < VALUES)
            ways += [] if place.pure else ["ask", "roll"] + ["call"] * 2 * (place.first_rule < RULES)
        way = self.random.choice(ways)
        if way == "literal":
            value = self.random.randrange(7)
            return str(value), lambda w, env: value
        if way in ("local", "state"):
            name = self.random.choice(place.readable if way == "local" else ["s0", "s1"])
            return name, lambda w, env: (env if way == "local" else w.states)[name]
        if way in ("total", "count"):
            text, items = self.numbers(place, depth - 1)
            return f"{'sum' if way == 'total' else 'count'}({text})", lambda w, env: (
                sum if way == "total" else len
            )(items(w, env))
        (a, first), (b, second) = self.number(place, depth - 1), self.number(place, depth - 1)
        if way == "sum":
            return f"({a} - {b} / 2)", lambda w, env: first(w, env) - second(w, env) // 2
        if way == "product":
            return f"({a} * {b} % 11)", lambda w, env: first(w, env) * second(w, env) % 11
        if way == "choice":
            c, test = self.condition(place, depth - 1)
            return f"({a} if {c} else {b})", lambda w, env: first(w, env) if test(w, env) else second(w, env)
        if way == "ask":
            return f'(ask players[0] "?" one of unique([{a}, {b}]))', lambda w, env: w.choose(
                [*dict.fromkeys([first(w, env), second(w, env)])]
            )
        if way == "roll":
            return f"((roll 1d3).total + {a})", lambda w, env: w.choose([1, 2, 3]) + first(w, env)
        if way == "value":
            name = f"v{self.random.randrange(place.first_value, VALUES)}"
            return f"{name}({a} % 5)", lambda w, env: w.value(name, first(w, env) % 5)
        name = f"r{self.random.randrange(place.first_rule, RULES)}"
        return f"{name}({a} % 5)", lambda w, env: w.call(name, first(w, env) % 5)

    def numbers(self, place, depth):
        (a, first), (b, second) = self.number(place, depth), self.number(place, depth)
        if self.random.random() < 0.5:
            return f"[{a}, {b}]", lambda w, env: [first(w, env), second(w, env)]
        name = self.fresh()
        inner = self.within(place, readable=[*place.readable, name])
        (c, test), (d, item) = self.condition(inner, depth), self.number(inner, depth)

        def items(w, env):
            return [
                item(w, env | {name: x}) for x in [first(w, env), second(w, env)] if test(w, env | {name: x})
            ]

        return f"[{d} for {name} in [{a}, {b}] if {c}]", items

    def condition(self, place, depth):
        way = self.random.choice(["less", "less", *["and", "or", "any", "in"] * bool(depth)])
        if way == "less":
            (a, first), (b, second) = self.number(place, depth), self.number(place, depth)
            return f"{a} <= {b}", lambda w, env: first(w, env) <= second(w, env)
        if way in ("and", "or"):
            (a, first), (b, second) = self.condition(place, depth - 1), self.condition(place, depth - 1)
            if way == "and":
                return f"({a} and {b})", lambda w, env: first(w, env) and second(w, env)
            return f"(not {a} or {b})", lambda w, env: not first(w, env) or second(w, env)
        text, items = self.numbers(place, depth - 1)
        if way == "in":
            a, first = self.number(place, depth - 1)
            return f"{a} in {text}", lambda w, env: first(w, env) in items(w, env)
        name = self.fresh()
        c, test = self.condition(self.within(place, readable=[*place.readable, name]), depth - 1)
        return f"any({c} for {name} in {text})", lambda w, env: any(
            test(w, env | {name: x}) for x in items(w, env)
        )

    def leaving(self, word, place):
        text, value = self.number(place, 1) if word == "return" else ("", lambda w, env: None)

        def leave(w, env):
            raise Leave(word, value(w, env))

        return [f"{word} {'turn' if word == 'stop' else text}"], leave

    def block(self, place, depth, last=None):
        place = self.within(place)
        parts = [self.statement(place, depth) for _ in range(self.random.randint(1, 3))] + (
            [last(place)] if last else []
        )

        def run(w, env):
            for _, step in parts:
                step(w, env)

        return [f"    {line}" for lines, _ in parts for line in lines], run

    def statement(self, place, depth):
        ways = ["let", "assign", "say", *["if", "if", "for", "while", "effect"] * bool(depth)]
        return getattr(self, f"make_{self.random.choice(ways)}")(place, depth)

    def make_let(self, place, depth):
        (text, value), name = self.number(place, 2), self.fresh()
        place.readable.append(name)
        place.writable.append(name)
        return [f"let {name} = {text}"], lambda w, env: env.update({name: value(w, env)})

    def make_assign(self, place, depth):
        (text, value), name = self.number(place, 2), self.random.choice([*place.writable, "s0", "s1"])

        def assign(w, env):
            change = value(w, env) % 5
            (w.states if name in w.states else env)[name] += change

        return [f"{name} += {text} % 5"], assign

    def make_say(self, place, depth):
        text, value = self.number(place, 2)
        return [f"say {text}"], lambda w, env: w.said.append(str(value(w, env)))

    def make_if(self, place, depth):
        words = (
            [None] * 4
            + ["break", "continue"] * place.in_loop
            + ["return"] * place.returns
            + ["stop"] * place.may_stop
        )
        word = self.random.choice(words)
        text, test = self.condition(place, 1)
        then_lines, then = self.block(place, depth - 1, word and (lambda inner: self.leaving(word, inner)))
        else_lines, otherwise = self.block(place, depth - 1)
        return [f"if {text}:", *then_lines, "else:", *else_lines], lambda w, env: (
            then if test(w, env) else otherwise
        )(w, env)

    @staticmethod
    def passes(body, w, env):
        """Runs a loop's body; false after `break`."""
        try:
            body(w, env)
        except Leave as leave:
            if leave.word not in ("break", "continue"):
                raise
            return leave.word == "continue"
        return True

    def make_for(self, place, depth):
        (text, items), name = self.numbers(place, 1), self.fresh()
        inner = self.within(place, readable=[*place.readable, name], in_loop=True)
        (guard_text, guard), (lines, body) = self.condition(inner, 0), self.block(inner, depth - 1)

        def loop(w, env):
            for item in items(w, env):
                env[name] = item
                if guard(w, env) and not self.passes(body, w, env):
                    break

        return [f"for {name} in {text} if {guard_text}:", *lines], loop

    def make_while(self, place, depth):
        (text, test), name = self.condition(place, 1), self.fresh()
        lines, body = self.block(self.within(place, in_loop=True), depth - 1)

        def loop(w, env):
            for _ in range(2):
                if not (test(w, env) and self.passes(body, w, env)):
                    break

        return [f"let {name} = 0", f"while {name} < 2 and {text}:", f"    {name} += 1", *lines], loop

    def make_effect(self, place, depth):
        period = self.random.choice(["turn", *[f"r{index}" for index in range(RULES)]])
        lines, hook = self.hook(place, EFFECT)

        def start(w, env):
            run = next((run for run in reversed(w.runs) if run.name == period), None)
            kept = dict(env)
            w.hooks = [*w.hooks, (hook, kept, SimpleNamespace(name=period, run=run))]

        return [f"until {period} ends:", *[f"    {line}" for line in lines]], start

    def hook(self, place, level):
        self.lines += 1
        timing = self.random.choice(["instead of", "before", "after", "adjust"])
        index = self.random.randrange(VALUES if timing == "adjust" else RULES)
        readable = [*place.readable, *["result"] * (timing in ("after", "adjust"))]
        inner = self.place(index + 1, readable=readable)
        hook = SimpleNamespace(timing=timing, level=level, target=f"r{index}", line=None)
        if timing == "adjust":
            inner, hook.target = self.within(inner, pure=True, first_value=index + 1), f"v{index}"
        guard_text, hook.guard = self.condition(self.within(inner, pure=True), 0)
        text, value = self.number(inner, 1)
        if timing == "instead of":
            lines = [f"    return proceed(n: {text} % 5) + 1"]
            hook.body = lambda w, env: env.update(outcome=env["proceed"](value(w, env) % 5) + 1)
        elif timing == "before":
            lines, hook.body = self.block(inner, 0)
        else:
            lines, hook.body = (
                [f"    result = {text} % 7"],
                lambda w, env: env.update(result=value(w, env) % 7),
            )
        hook.mark = f"# hook {self.lines}."
        self.hooks.append(hook)
        return [f"{timing} {hook.target}(n) if {guard_text}: {hook.mark}", *lines], hook


def by_the_reference(program, seed):
    for hook in program.hooks:
        hook.line = program.text.index(hook.mark)
    world = World(program, seed)
    for n in (1, 2):
        world.call("turn", n)
    return world.asked, [*world.said, "{s0} {s1}".format(**world.states)]


def by_the_runtime(book, seed):
    """Plays on from a clone at each decision, and spoils the game that it came from."""
    game, chooser, asked = book.new_game(chance="explicit"), random.Random(seed), []
    while not game.over:
        asked.append([str(option) for option in game.decision.options])
        original, game = game, game.clone()
        original.choose(0)
        game.choose(chooser.randrange(len(asked[-1])))
    return asked, [line["text"] for line in game.log(0) if line["kind"] == "say"]


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_runtime_agrees_with_the_reference(batch, write_book):
    for seed in range(batch, PROGRAMS, BATCHES):
        program = Program(seed)
        book = arbitre.load(write_book(program.text.encode()))
        try:
            played = by_the_runtime(book, seed)
        except arbitre.RuleError as error:
            assert "steps" in error.message, f"program {seed}:\n{program.text}"
            continue
        assert played == by_the_reference(program, seed), f"program {seed}:\n{program.text}"
