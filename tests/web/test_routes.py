"""The routes that the manual of each release showed."""

import http.client
import json
from pathlib import Path

PINNED = [
    line.split()
    for path in sorted((Path(__file__).parents[1] / "formats").glob("v*/manual.txt"))
    for line in path.read_text().splitlines()
    if line.startswith(("GET", "POST", "WEBSOCKET"))
]
BODIES = {
    "roll": {"dice": "2d6", "plus": 1},
    "tables": {"seats": [{"name": "Ada", "player": "human"}, {}], "options": {}, "todo": "skip"},
    "answer": {"question": 0, "choice": 0},
    "why": {"question": 0},
    "look": {"thing": "Player#1"},
    "close": {},
}


def test_each_route_still_answers(serve):
    server = serve("tictactoe")
    for method, route in PINNED:
        tokens, verb = server.table(), route.rpartition("/")[2]
        token = tokens["host" if verb == "close" else 0]
        if method == "WEBSOCKET":
            assert server.watch(token).state["question"]["number"] == 0
        else:
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
            body = json.dumps(BODIES[verb]) if method == "POST" else None
            connection.request(
                method, route.replace("TOKEN", token), body, {"Content-Type": "application/json"}
            )
            assert 200 <= connection.getresponse().status < 300, route
            connection.close()
