"""The server, where the system lets it open few files."""

import socket
import subprocess
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.xdist_group("web")

TABLE = {"seats": [{}, {}]}


@pytest.fixture
def limit(monkeypatch):
    """Servers that start from now on have this soft and hard limit."""
    popen = subprocess.Popen

    def lower(*most):
        def limited(*words, **settings):
            return popen(
                *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, most), **settings
            )

        monkeypatch.setattr(subprocess, "Popen", limited)

    return lower


def test_a_low_soft_limit_is_raised(limit, serve):
    limit(32, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    server = serve("tictactoe")
    assert [server.request("tables", TABLE)[0] for _ in range(11)] == [201] * 11


def test_what_does_not_fit_a_hard_limit_is_refused_and_play_goes_on(limit, serve):
    limit(64, 64)
    server = serve("tictactoe")
    tokens = server.table()
    player = server.watch(tokens[0])
    replies = [server.request("tables", TABLE) for _ in range(20)]
    hosts = [reply["host"] for status, reply in replies if status == 201]
    assert hosts and replies[-1][0] == 503 and "no more files" in replies[-1][1]["error"]
    assert len(list(server.data.glob("*/"))) == 1 + len(hosts)
    with pytest.raises(ConnectionClosed, match=r"4503.*no more files"):
        for _ in range(39):
            server.watch(tokens["onlooker"])
    player.answer()
    with ExitStack() as crowd:
        callers = [
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(64)
        ]
        assert callers[-1].recv(100).startswith(b"HTTP/1.1 503")

    server.kill()
    limit(52, 52)
    server.start()
    woken = [server.request(f"t/{host}/look", {"thing": "none"})[0] for host in [tokens["host"], *hosts]]
    assert (woken[0], woken[-1]) == (404, 503)
    assert server.request(f"t/{tokens['host']}/close", {})[0] == 200
    assert server.request(f"t/{hosts[-1]}/look", {"thing": "none"})[0] == 404
