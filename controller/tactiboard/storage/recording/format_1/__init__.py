"""Replays a recording of format 1 or 2 to the same moves.

It holds raw presses, which answered the questions of its day. So it gets those questions again.
"""
