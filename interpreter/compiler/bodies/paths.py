"""Whether play can get past the end of a block."""

from ..core.code import Code

LEAVING = ("return", "stop", "finish", "fail")


def always_leaves(statements: list[Code], ways: tuple[str, ...] = LEAVING) -> bool:
    """Whether play never gets past the end of these statements."""

    def leaves(code: Code) -> bool:
        if code.op == "if":
            bodies = [arg for arg in code.args if arg.op == "block"]
            return len(code.args) % 2 == 1 and all(map(leaves, bodies))
        if code.op == "while":
            return code.args[0].op == "const" and code.args[0].value and not _breaks(code.args[1])
        if code.op == "set":
            return code.args[0].op in ways
        return any(map(leaves, code.args)) if code.op == "block" else code.op in ways

    return any(map(leaves, statements))


def _breaks(code: Code) -> bool:
    return code.op == "break" or (code.op in ("if", "block") and any(map(_breaks, code.args)))
