"""Playing a turn: actions in, events out. It does no I/O and writes no prose."""
