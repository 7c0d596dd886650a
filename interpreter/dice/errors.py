"""The error for dice that cannot be read, rolled or counted."""

from ..diagnostics import ArbitreError, printable

_WIDEST_EXCERPT = 72


class DiceError(ArbitreError):
    """`column` is an offset from 0 in the parsed `text`, or None when no text was parsed."""

    def __init__(self, message: str, hint: str = "", column: int | None = None, text: str = "") -> None:
        super().__init__(message, hint, column, text)
        self.message = message
        self.hint = hint
        self.column = column
        self.text = text

    def __str__(self) -> str:
        lines = [printable(self.message)]
        if self.column is not None and self.text.strip():
            start = max(0, self.column - _WIDEST_EXCERPT // 2)
            line = self.text.replace("\n", " ")
            indent = len(printable(line[start : self.column]))
            lines += [f"    {printable(line[start : start + _WIDEST_EXCERPT])}", f"    {' ' * indent}^"]
        if self.hint:
            lines.append(f"    hint: {printable(self.hint)}")
        return "\n".join(lines)
