"""Windows' classic console, simulated: it obeys no escape code, and is coloured and cleared by calls."""

import io
import subprocess
import sys
from types import SimpleNamespace

import pytest
import rich.console
from arbitre.terminal.screen import Screen, plain


class ClassicConsole(io.StringIO):
    def __init__(self):
        super().__init__()
        self.styles = {}

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def render(self, segments, _):
        for text, style, _ in segments:
            self.styles[text] = style
            self.write(text)

    def run(self, command, **_):
        assert command == "cls"
        self.seek(0)
        return self.truncate()


@pytest.fixture
def console(monkeypatch):
    console = ClassicConsole()
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "")
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(rich.console.Console, "file", console)
    monkeypatch.setitem(sys.modules, "rich._win32_console", SimpleNamespace(LegacyWindowsTerm=id))
    monkeypatch.setitem(
        sys.modules, "rich._windows_renderer", SimpleNamespace(legacy_windows_render=console.render)
    )
    monkeypatch.setattr(subprocess, "call", console.run)
    return console


def test_colours_come_by_calls_and_not_by_codes(console):
    Screen().show([plain("Ace", "red"), plain(""), plain("King")])
    assert console.getvalue() == "Ace\n\nKing\n"
    assert console.styles["Ace"].color.number == 1


def test_a_hand_is_gone_before_the_keyboard_is_passed(console, play, monkeypatch):
    screens = []
    monkeypatch.setattr(Screen, "read", lambda _, prompt: screens.append((prompt, console.getvalue())) or "1")
    play("kuhn --seats human,human --seed 1")
    assert [prompt[:4] for prompt, _ in screens[:4]] == ["Pass", "> ", "Pass", "> "]
    assert screens[1][1] and not screens[2][1]
    assert not any("\x1b" in shown for _, shown in screens)


def test_without_a_shell_the_hand_is_scrolled_out_of_reach(console, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    screen = Screen()
    screen.say("Ace")
    screen.wipe()
    assert set(console.getvalue().split("\n")[-9999:]) == {""}
