"""Playing in a browser. The server only carries messages: each game runs in a process of its own."""
