"""Translates plain expressions, choosing the cheapest form that the survey allows."""

import ast
from typing import Any

from ..compiled import DECIDER, MOVE, SEES
from ..compiled.code import Code
from ..compiled.operations import OPERATIONS
from ..compiled.survey import Survey
from ..runtime.hooks import fire
from ..runtime.listeners import adjusted
from ..runtime.program import Event, Function, Site
from .objects import NotLiteral, Objects
from .template_holes import constant, expression, placed
from .templates import EXPRESSIONS, FINITE, REAL_ARITHMETIC

_SITE_SORTS = {
    **dict.fromkeys(["ask_one", "ask_place", "question", "offer"], "answer"),
    **dict.fromkeys(["roll", "random", "shuffled", "shuffle"], "chance"),
    **dict.fromkeys(["todo", "todo_value"], "ruling"),
    "expect_odds": "odds",
}


class Translator:
    def __init__(self, survey: Survey, objects: Objects, declaration: str) -> None:
        self._survey, self._objects, self._declaration = survey, objects, declaration
        self._open_game = not survey.has_secrets and SEES not in survey.hooked

    def __call__(self, code: Code, line: int) -> ast.expr:
        translated = self._unchecked(code, line)
        return expression(FINITE, line, {"A": translated}) if code.op in REAL_ARITHMETIC else translated

    def _unchecked(self, code: Code, line: int) -> ast.expr:
        line = line if code.at < 0 else code.at
        if code.op == "local":
            return expression("A", line, {"A": local_name(code.ref)})
        if code.op in ("list", "map", "pool", "dice", "notation"):
            try:
                return expression("A", line, {"A": self._objects.name(self._objects.literal(code))})
            except NotLiteral:
                pass
        # What is not finite stays so through real arithmetic, except as a divisor: one test at the end is enough.
        passed_on = 0 if code.op not in REAL_ARITHMETIC else 1 if code.op == "divide_real" else 2
        operands = [
            (self._unchecked if place < passed_on else self)(arg, line) for place, arg in enumerate(code.args)
        ]
        if code.op == "map":
            node: ast.expr = placed(ast.Dict(list(operands[::2]), operands[1::2]), line)
            return node
        holes: dict[str, Any] = dict(zip("ABCDEF", operands, strict=False), ALL=operands)
        template = self._template(code, holes)
        if "REF" in template and "REF" not in holes:
            holes["REF"] = self._objects.referred(code)
        if "INDEX" in template:
            holes["INDEX"] = constant(self._objects.slot(OPERATIONS[code.op].section, code.ref), line)
        if "VALUE" in template:
            holes["VALUE"] = constant(code.value.rstrip("!") if code.op == "question" else code.value, line)
        if "SITE" in template:
            holes["SITE"] = self._objects.name(self._site(code, line))
        return expression(template, line, holes)

    def _template(self, code: Code, holes: dict[str, Any]) -> str:
        op, survey = code.op, self._survey
        if op == "call":
            return self._call(code, holes)
        if (
            op == "item"
            and code.args[1].op == "const"
            and type(code.args[1].value) is int
            and code.args[1].value >= 0
        ):
            return "n[B] if len(n := A) > B else item(n, B)"
        if op == "entry" and code.args[1].op in ("const", "constant", "local"):
            return "n[B] if B in (n := A) else entry(n, B)"
        if op == "veil" and self._open_game:
            return "A"
        if op == "ask_one" and DECIDER not in survey.hooked:
            sort = str(code.args[2].type)
            if sort[1:-1] in self._objects.own_labels or (
                self._open_game and sort[1:-1] in self._objects.kinds
            ):
                return "ask_openly(game, depth, SITE, A, B, C)"
        if op == "move" and MOVE not in survey.hooked | survey.tracked:
            things = code.args[0]
            if things.op == "list" and len(things.args) == 1:
                holes["A"] = self(things.args[0], code.at)
                return "relocate(game, depth, A, None, B, C)"
        if op == "copies" and survey.document["things"][code.ref]["kind"] not in survey.shifting:
            return "REF"
        return EXPRESSIONS[op]

    def _call(self, code: Code, holes: dict[str, Any]) -> str:
        event, implementations = self._objects.event(code.ref), self._survey.implementations[code.ref]
        routine = "adjusted" if event.sort == "value" else "fire"
        # An argument that acts could start an effect after the test below.
        acts = any(map(self._survey.acts, code.args))
        if event.tracked or (event.hooks and (acts or not event.hooks.only_in_effects)):
            return f"{routine}(game, depth, REF, (*ALL,))"
        holes["REF"] = (
            function_name(min(implementations))
            if len(implementations) == 1
            else self._objects.name(event.real)
        )
        if event.hooks is None and len(implementations) > 1 and code.args[0].op == "local":
            return "A.origin.methods[INDEX](game, depth, *ALL)"
        if event.hooks is None:
            return "REF(game, depth, *ALL)"
        # Its only hooks are in lasting effects, of which none is usually there.
        holes["HOOKS"], holes["HOOKED"] = self._objects.name(event.hooks), self._objects.name(_hooked(event))
        return "(HOOKED if HOOKS in game.listening else REF)(game, depth, *ALL)"

    def _site(self, code: Code, line: int) -> Site:
        """A value that ends in `!` marks a question or a roll as private, and in `!!` as sealed."""
        private = str(code.value).endswith("!")
        site = Site(_SITE_SORTS.get(code.op, "script"), self._declaration, line, private)
        site.sealed = str(code.value).endswith("!!")
        if code.op in ("todo", "todo_value"):
            site.detail = code.ref
        elif code.op == "offer" or (code.op == "question" and not code.value.startswith("one")):
            site.detail = "steps"
        return site


def _hooked(event: Event) -> Function:
    routine = adjusted if event.sort == "value" else fire
    return lambda game, depth, *arguments: routine(game, depth, event, arguments)


def local_name(number: int) -> str:
    return f"local{number:d}"


def function_name(number: int) -> str:
    return f"function{number:d}"
