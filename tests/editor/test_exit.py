import json
import subprocess
import sys

import pytest

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN, EXIT = {"id": 2, "method": "shutdown"}, {"method": "exit"}


@pytest.mark.parametrize(("messages", "status"), [([INITIALIZE, EXIT], 1), ([INITIALIZE, SHUTDOWN, EXIT], 0)])
def test_the_status_says_whether_shutdown_came_first(messages, status):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    run = subprocess.run(
        [sys.executable, "-m", "arbitre", "lsp"], input=sent, capture_output=True, timeout=60
    )
    assert (run.returncode, run.stderr) == (status, b"")
