"""What the course has a learner try: both neutral tiles, and then an edge that must match."""

from dataclasses import replace

from tactiboard.games import Exercise

EXERCISES = (
    Exercise("rules.opening", "try.neutral"),
    Exercise("rules.opening", "try.other-neutral"),
    Exercise("rules.match", "try.match", lambda left, side: replace(left, mover=side)),
)
