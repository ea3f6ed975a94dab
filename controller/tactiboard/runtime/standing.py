"""Answers the core's questions about the stored games, in a thread of its own."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from tactiboard.model.effects import Analyse, Save
from tactiboard.model.errors import Failure
from tactiboard.model.events import Analysed, Streak
from tactiboard.model.progress import learners_names
from tactiboard.model.standing import (
    FindPlayers,
    FindRecord,
    LookUp,
    Players,
    Record,
    nickname,
    nickname_number,
)
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.saving import Disk
from tactiboard.runtime.table import Table
from tactiboard.storage.standing import players_of, record_of, stored_games


@contextmanager
def looking_up(
    table: Table, disk: Disk, home: Path | None, *, simulated: bool, threaded: bool
) -> Iterator[None]:
    """With no `home` there are no stored games."""
    had_streak = False

    def after_saves(job: Callable[[], None]) -> None:
        """It must see the latest save, and must not hold up the next, for which a move waits."""
        disk.try_to(partial(jobs.do, job))

    def find(wanted: LookUp, learners: list[str]) -> Record | Players | None:
        try:
            games = stored_games(home, simulated=simulated) if home else []
        except Failure:
            return None
        if isinstance(wanted, FindPlayers):
            # Somebody may have taken a nickname for the course, and played no game with it yet.
            numbers = filter(None, map(nickname_number, learners))
            return players_of(games, wanted, map(nickname, numbers))
        return record_of(games, wanted)

    def on_question(question: Analyse) -> None:
        if isinstance(wanted := question.search, LookUp):
            learners = learners_names(table.controller.scene.progress)
            after_saves(lambda: table.submit(Analysed(question.number, find(wanted, learners))))

    def on_save(save: Save) -> None:
        match = table.controller.match
        if match.position.over and match.computers and not (match.people[1:] or match.is_practice):
            after_saves(partial(tell_streak, match.setup.game.name, match.name(match.people[0])))

    def tell_streak(game: str, name: str) -> None:
        nonlocal had_streak
        record = find(FindRecord(game, name), [])
        beaten = record.beaten if isinstance(record, Record) else None
        if beaten or had_streak:
            table.submit(Streak(game, name, beaten))
        had_streak = bool(beaten)

    # `find` turns every trouble with the disk into an answer, so no job is left to fail.
    with closing(JobQueue(lambda error: None, threaded=threaded)) as jobs:
        table.on(Analyse, on_question)
        table.on(Save, on_save)
        yield
