"""Answers what is on trial, and says each thing once."""

from collections.abc import Iterator
from dataclasses import replace

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.steps import further_steps
from tactiboard.games.trial import Trial
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Changes


class Verdicts:
    """Remembers, for one turn, what has been said of the pieces that lie on trial."""

    def __init__(self, announcer: Announcer, layout: Layout) -> None:
        self._announcer, self._layout = announcer, layout
        self._laying: object = None  # The piece on trial, and when it was laid.
        self._said: set[object] = set()
        self._serial = 0  # The layout's, at the last review.

    def review(self, trial: Trial) -> list[Message]:
        serials = self._layout.serials
        laying = trial.first and (trial.first[:2], serials[trial.first.cell])
        is_fresh = laying != self._laying
        self._laying = laying
        before, messages = self._said, list[Message]()
        # What has been said stands while the move is unfinished, as when a tile is in the air.
        self._said = set(before) if trial.to_do and not is_fresh else set()
        just_laid = [laid.cell for laid in trial.refused if serials[laid.cell] > self._serial]
        for about, message in self._all_that_holds(trial):
            self._said.add(about)
            if about not in before and not (is_fresh and message in trial.implied):
                cuts_in = message.kind is Kind.REFUSED and message.facts["cell"] in just_laid
                messages.append(
                    replace(message, waits=True) if messages and not cuts_in else message
                )
        self._serial = self._layout.serial
        return messages

    def _all_that_holds(self, trial: Trial) -> Iterator[tuple[object, Message]]:
        """Each with a key, which changes when the message is news again."""
        announcer = self._announcer
        serials = self._layout.serials
        if trial.moves:
            move = trial.moves[0]
            left = {} if trial.advice else left_to_do(trial, self._layout)
            said, numbers = further_steps(announcer, left)
            was_whole = (Kind.FITS, self._laying) in self._said
            if trial.to_do and not (trial.advice or was_whole):
                phrases = (Phrase("fits", cell=move.cell), *said)
                facts = {"cell": move.cell}
                begun = Message(
                    Kind.GUIDE, Cue.FITS, announcer.hands, phrases, facts, numbers, subject="trial"
                )
                yield (Kind.GUIDE, self._laying), begun
            else:
                yield (Kind.FITS, self._laying), announcer.fits(move, *said, numbers=numbers)
        elif trial.advice:
            goes_on = Message(
                Kind.GUIDE, Cue.LAY, announcer.hands, (trial.advice,), subject="trial"
            )
            yield (Kind.GUIDE, trial.advice.key), goes_on
        for remark in (*trial.remarks, *trial.implied):
            yield (remark.kind, repr(remark.facts), self._laying), remark
        for laid in trial.refused:
            yield (serials[laid.cell], laid.face, laid is trial.first), announcer.refused(laid)
        for cell in trial.unnamed if announcer.has_pad else ():
            yield (Kind.UNNAMED, serials[cell]), announcer.unnamed(cell)


def unseen(trial: Trial, layout: Layout) -> Changes:
    """The changes of the move on trial that have not been seen, whether or not they can be."""
    move = trial.moves[0]
    seen = {move.cell, *layout.changed.keys() - trial.to_do}
    return {cell: face for cell, face in move.changes.items() if cell not in seen}


def left_to_do(trial: Trial, layout: Layout) -> Changes:
    """Those still to ask for. A switch cannot see a flip, but sees the piece leave and return."""
    laid = layout.serials[trial.moves[0].cell]
    changes = unseen(trial, layout).items()
    return {c: face for c, face in changes if c in trial.to_do or layout.serials[c] <= laid}
