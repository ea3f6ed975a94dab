"""The public API for a game. `docs/new-game.md` describes it."""

from tactiboard.games.alphabeta import AlphaBeta
from tactiboard.games.budget import Budget
from tactiboard.games.exercise import Exercise
from tactiboard.games.game import Game
from tactiboard.games.placing import Position
from tactiboard.games.position import Completed, Dealt, Setup, State
from tactiboard.games.registry import GAMES, game_named
from tactiboard.games.relief import Patch, Relief, arc, bar, disc
from tactiboard.games.strategy import WON, Strategy
from tactiboard.games.transcript import Transcript
from tactiboard.games.trial import Clash, Handiwork, Laid, Refusal, Trial
from tactiboard.model.analysis import Aim
from tactiboard.model.errors import BadInput
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import (
    Bonus,
    Cell,
    Change,
    Face,
    Mission,
    Move,
    Ply,
    Seat,
    Shade,
    Side,
    cells,
    changed,
)
from tactiboard.model.tiles.tileset import TileSet

__all__ = [
    "GAMES",
    "WON",
    "Aim",
    "AlphaBeta",
    "BadInput",
    "Bonus",
    "Budget",
    "Cell",
    "Change",
    "Clash",
    "Completed",
    "Dealt",
    "Exercise",
    "Face",
    "Game",
    "Handiwork",
    "Laid",
    "Mission",
    "Move",
    "Patch",
    "Phrase",
    "Ply",
    "Position",
    "Refusal",
    "Relief",
    "Seat",
    "Setup",
    "Shade",
    "Side",
    "State",
    "Strategy",
    "TileSet",
    "Transcript",
    "Trial",
    "arc",
    "bar",
    "cells",
    "changed",
    "disc",
    "game_named",
]
