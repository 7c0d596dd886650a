"""Rewrites a function so that its expressions are plain: pauses and comprehensions become statements.

Operands keep their left-to-right order: before a later operand's statements run, the earlier ones are put in
temporaries. Besides the compiled statements, the result holds `wait` (a `let` whose value may pause), `forget`
(temporaries that no frame need keep) and a few operations on temporaries.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..compiled.code import Code
from ..compiled.operations import Nature
from ..compiled.survey import Survey

Block = list[Code]

_STABLE = ("const", "local", "constant", "thing", "zone", "table", "die")
_QUESTIONS = ("ask", "ask_one", "ask_place", "offer", "secretly")
_EMPTY: dict[str, Code] = {
    "list": Code("list"),
    "map": Code("new_map"),
    "count": Code("const", value=0),
    "sum": Code("const", value=0),
    "any": Code("const", value=False),
    "all": Code("const", value=True),
}


def _block(statements: Block) -> Code:
    return Code("block", statements)


def _when(condition: Code, statements: Block) -> Code:
    return Code("if", [condition, _block(statements)], at=condition.at)


class Flattener:
    def __init__(self, survey: Survey, index: int) -> None:
        self._survey = survey
        self._is_example = survey.document["functions"][index]["shielded"]
        nodes, parameters = survey.nodes[index], survey.document["functions"][index]["parameters"]
        locals_ = [code.ref for code in nodes if code.op in ("let", "set", "for", "clause", "local")]
        self._next_local = max([*locals_, *parameters], default=0) + 1
        self._waits: set[Code] = set()
        self._involved: set[Code] = set()
        for code in reversed(nodes):
            if self._must_wait(code) or any(arg in self._waits for arg in code.args):
                self._waits.add(code)
            if code in self._waits or code.op == "gather" or any(arg in self._involved for arg in code.args):
                self._involved.add(code)

    def _must_wait(self, code: Code) -> bool:
        # In an example, any call may be cut short by `finish`, which is caught where it waits.
        shielded = (
            self._is_example and code.op in ("call", "finish") and self._survey.nature(code) >= Nature.CHANGES
        )
        return shielded or self._survey.nature(code) == Nature.PAUSES

    def block(self, code: Code) -> Code:
        out: Block = []
        for statement in code.args:
            first = self._next_local
            self._statement(statement, out)
            if self._next_local > first:
                out.append(Code("forget", ref=first))
        return _block(out)

    def _statement(self, code: Code, out: Block) -> None:
        if code.op == "block":
            out.append(self.block(code))
        elif code.op == "if":
            self._branches(code.args, out)
        elif code.op == "for":
            out.append(replace(code, args=[self._plain(code.args[0], out), self.block(code.args[1])]))
        elif code.op == "while":
            body: Block = []
            condition = self._plain(code.args[0], body)
            body += [_when(Code("not", [condition], at=code.at), [Code("break")]), self.block(code.args[1])]
            out.append(Code("loop", [_block(body)], at=code.at))
        elif (plain := self._plain(code, out)).op != "local":
            out.append(plain)

    def _branches(self, parts: Sequence[Code], out: Block) -> None:
        condition = self._plain(parts[0], out)
        args = [condition, self.block(parts[1])]
        if len(parts) == 3:
            args.append(self.block(parts[2]))
        elif len(parts) > 3:
            rest: Block = []
            self._branches(parts[2:], rest)
            args.append(_block(rest))
        out.append(Code("if", args, at=parts[0].at))

    def _temporary(self, value: Code, out: Block, op: str = "let") -> Code:
        self._next_local += 1
        out.append(Code(op, [value], self._next_local - 1, at=value.at))
        return Code("local", ref=self._next_local - 1, type=value.type, at=value.at)

    def _plain(self, code: Code, out: Block) -> Code:
        if code not in self._involved:
            return code
        if code.op == "gather":
            return self._gather(code, out)
        if code.op in ("and", "or", "choose") and any(arg in self._involved for arg in code.args[1:]):
            return self._lazy(code, out)
        if code.op in _QUESTIONS and self._survey.has_windows:
            self._temporary(Code("window", at=code.at), out, "wait")
        last = max((place for place, arg in enumerate(code.args) if arg in self._involved), default=-1)
        args = []
        for place, arg in enumerate(code.args):
            plain = self._plain(arg, out)
            args.append(self._temporary(plain, out) if place < last and plain.op not in _STABLE else plain)
        plain = replace(code, args=args)
        return self._temporary(plain, out, "wait") if self._must_wait(code) else plain

    def _lazy(self, code: Code, out: Block) -> Code:
        """`and`, `or` and `… if … else …`, which skip an operand."""
        result = self._temporary(self._plain(code.args[0], out), out)
        branches = []
        for operand in code.args[1:]:
            branch: Block = []
            branch.append(Code("set", [self._plain(operand, branch)], result.ref, at=operand.at))
            branches.append(_block(branch))
        out.append(Code("if", [Code("not", [result]) if code.op == "or" else result, *branches], at=code.at))
        return result

    def _gather(self, code: Code, out: Block) -> Code:
        clauses = [arg for arg in code.args if arg.op == "clause"]
        # A frame must hold no list that is still being added to.
        in_place = code not in self._waits
        empty = Code("new_list") if code.value == "list" and in_place else _EMPTY[code.value]
        result = self._temporary(replace(empty, at=code.at), out)
        self._loops(code, clauses, result, in_place, out)
        if code.value == "list" and in_place:
            out.append(Code("set", [Code("frozen", [result])], result.ref, at=code.at))
        if code.value in ("list", "map") and len(clauses) > 1:
            out.append(Code("sized", [result], at=code.at))
        return result

    def _loops(self, code: Code, clauses: Block, result: Code, in_place: bool, out: Block) -> None:
        source, guard = clauses[0].args
        source = self._plain(source, out)
        body: Block = []
        inner = body
        if guard.op != "const" or not guard.value:
            inner = []
            body.append(_when(self._plain(guard, body), inner))
        if len(clauses) > 1:
            self._loops(code, clauses[1:], result, in_place, inner)
            if code.value in ("any", "all"):
                inner.append(_when(result if code.value == "any" else Code("not", [result]), [Code("break")]))
        else:
            self._collect(code, result, in_place, inner)
        out.append(Code("for", [source, _block(body)], clauses[0].ref, at=code.at))

    def _collect(self, code: Code, result: Code, in_place: bool, out: Block) -> None:
        def store(op: str, *operands: Code) -> Code:
            return Code("set", [Code(op, operands)], result.ref, at=code.at)

        mode = code.value
        key = self._temporary(self._plain(code.args[-2], out), out) if mode == "map" else result
        item = self._plain(code.args[-1], out)
        if mode == "map":
            out.append(
                Code("put", [result, key, item]) if in_place else store("with_entry", result, key, item)
            )
        elif mode == "list":
            out.append(
                Code("append", [result, item]) if in_place else store("join", result, Code("list", [item]))
            )
        elif mode == "count":
            if self._survey.acts(item):
                out.append(item)
            out.append(store("increment", result))
        elif mode == "sum":
            out.append(store("add", result, item))
        else:
            found = Code("set", [Code("const", value=mode == "any")], result.ref)
            out.append(
                _when(item if mode == "any" else Code("not", [item], at=item.at), [found, Code("break")])
            )
