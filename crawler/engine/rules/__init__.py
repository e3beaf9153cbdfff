"""The rules. Each takes a `Journey`, rolls its dice, changes its state and emits events.

They do no I/O and write no prose. One that refuses does so before it changes anything.
"""
