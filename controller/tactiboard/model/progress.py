"""How far each player has got through the course."""

from collections.abc import Mapping
from enum import StrEnum

from tactiboard.model.standing import name_key


class Step(StrEnum):
    """The steps of the course, in order."""

    BUTTONS = "buttons"
    CELLS = "cells"
    MARKS = "marks"
    VIBRATIONS = "vibrations"
    RULES = "rules"
    TOUCH = "touch"  # The course by touch, which stands for all of those.
    FIRST_GAME = "first-game"

    def key(self, game: str) -> str:
        """How it is stored. What is learned of one game does not hold for another."""
        of_one_game = self in (Step.MARKS, Step.RULES, Step.FIRST_GAME)
        return f"{self}:{game}" if of_one_game else str(self)


# The keys of the finished steps, by learner.
Progress = Mapping[str, tuple[str, ...]]


def learner(name: str, seat: int) -> str:
    """Somebody with no name is known by their seat."""
    return f"name:{name_key(name)}" if name.strip() else f"seat:{seat}"


def learners_names(progress: Progress) -> list[str]:
    return [who.removeprefix("name:") for who in progress if who.startswith("name:")]


def finished_steps(progress: Progress, who: str, game: str) -> list[Step]:
    return [step for step in Step if step.key(game) in progress.get(who, ())]
