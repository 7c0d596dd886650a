"""What every step of the compiler shares: the run itself, symbols, types, and code as it is being built."""
