name: examples
description: The operations that only examples have. Some of these examples are meant to fail.
language: 1
players: 2-4
