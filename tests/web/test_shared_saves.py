"""A table's save, between the server and the terminal. In its game, two players in turn score what they answer."""

import asyncio
import json
import shutil
import stat
from pathlib import Path

import arbitre
import pytest
from arbitre.web.open_tables import OpenTables
from websockets.exceptions import ConnectionClosed

pytestmark = pytest.mark.xdist_group("web")

RELEASED = Path(__file__).parents[1] / "formats" / "v1"
ANSWERS = {
    "midway": [1, 2, 3, 4],
    "at_the_start": [1, 2],
    "finished": [1, 2, 3, 4, 5, 6],
    "forked": [1, 2, 3, 4],
}
"""What the server acknowledged. In `forked`, the terminal also answered 9 to the third question."""


def answers(path):
    return [step["answer"] for step in json.loads(path.read_bytes())["steps"]]


@pytest.fixture
def save(tmp_path):
    """In a table that the first release served, with the answers 1, 2 and 3."""
    return shutil.copytree(RELEASED / "served", tmp_path / "tables-kuhn") / "table" / "game.json"


def tokens(save):
    roles = json.loads(save.with_name("seating.json").read_bytes())["roles"]
    return {role: token for token, role in roles.items()}


def scores_when_served(save):
    async def visit():
        tables = OpenTables(arbitre.load("kuhn"), save.parents[1])
        async with tables.link(tokens(save)[0]).process.conversation("watch", 0) as inbox:
            _, news = await inbox.get()
        await tables.close()
        return [player["score"] for player in json.loads(news)["players"]]

    return asyncio.run(visit())


def test_a_released_table_reopens(save):
    assert scores_when_served(save) == [1 + 3, 2]
    assert answers(save) == [1, 2, 3]


def test_a_healthy_table_is_not_called_cut_short_but_a_torn_one_is(save, command):
    whole = save.read_bytes()
    for content, is_cut in (
        (whole, False),
        (whole + b",", True),
        (whole[:-5], True),
        (whole + b"\0" * 9, False),
    ):
        save.write_bytes(content)
        result = command("play", "--resume", save, input="quit\n")
        assert (result.exit_code, "cut short" in result.stderr) == (0, is_cut)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_save_with_steps_after_its_end_opens_whole(name, save, command):
    damaged, given = (RELEASED / "served_and_resumed" / f"{name}.json").read_bytes(), ANSWERS[name]
    scores = [sum(given[::2]), sum(given[1::2])]
    save.write_bytes(damaged)
    assert arbitre.resume(save).scores == scores
    assert json.loads(command("replay", save, "--format", "json").stdout)["scores"] == scores
    result = command("play", "--resume", save, input="quit\n")
    assert result.exit_code == 0 and "cut short" not in result.stderr and answers(save) == given
    save.write_bytes(damaged)
    assert scores_when_served(save) == scores and answers(save) == given
    assert [it.read_bytes() for it in save.parent.glob("*.old")] == [damaged] * 2 * (name == "forked")


def test_a_served_save_has_no_other_writer(save, serve, command, tmp_path, monkeypatch):
    monkeypatch.setenv("ARBITRE_NO_CACHE", "1")
    page = serve("kuhn").watch(tokens(save)[1])
    (tmp_path / "link.json").symlink_to(save)
    (tmp_path / "folder").symlink_to(save.parent)
    for path in (tmp_path / "link.json", tmp_path / "folder" / ".." / "table" / "game.json"):
        result = command("play", "--resume", path, input="quit\n")
        assert result.exit_code == 1 and "another process" in result.stderr
    with pytest.raises(arbitre.ArbitreError, match="another process"):
        arbitre.resume(save).save(save)
    # A hard link becomes a copy of its own.
    (tmp_path / "copy.json").hardlink_to(save)
    assert command("play", "--resume", tmp_path / "copy.json", input="9\nquit\n").exit_code == 0
    page.answer("4")
    assert (answers(save), answers(tmp_path / "copy.json")) == ([1, 2, 3, 4], [1, 2, 3, 9])


def test_a_sleeping_table_waits_for_the_terminal_and_goes_on_from_it(save, serve, command, monkeypatch):
    server, links, lines = serve("kuhn"), tokens(save), iter(["7", "quit"])
    save.chmod(0o600)

    def typed(*_):
        if (line := next(lines)) == "quit":
            assert server.request(f"t/{links[0]}/answer", {"question": 2, "choice": 0})[0] == 423
            with pytest.raises(ConnectionClosed, match=r"4423.*in a terminal"):
                server.watch(links[0])
        return line

    monkeypatch.setattr("arbitre.terminal.screen.Screen.read", typed)
    assert command("play", "--resume", save).exit_code == 0
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
    server.watch(links[0]).answer("5")
    assert answers(save) == [1, 2, 3, 7, 5]
