"""The menu as a whole, found by search over the three buttons."""

from collections import deque
from itertools import product
from statistics import mean

import pytest

from support.fingertip import Fingertip
from support.games import kinds, position, random_game
from support.internals import match_of, perform, running, submit
from tactiboard.core.menu.place import first_place, place_of
from tactiboard.games import GAMES
from tactiboard.model.events import ConsoleAddress, Key, Press, Select, SoundCards
from tactiboard.model.questions import Question

PRESSES = {"menu": Press(Key.MENU), "ask 1": Press(Key.ASK, 1), "done 1": Press(Key.DONE, 1)}
WISHES = [
    ("volume_percent", "softer"),
    ("level", "1"),
    ("language", "fr"),
    ("read", "start"),
    ("practice", "win"),
    ("shut-down", "now"),
]


def explore(table):
    """Every place that the buttons reach, and the fewest presses for each choice."""
    scene = running(table).controller.scene
    start = first_place(scene, 1)
    places, ways = {(start.item.name, start.choice): start}, {}
    queue = deque([(start, ["menu"])])
    while queue:
        place, presses = queue.popleft()
        for gesture, press in PRESSES.items():
            step = place.lead(press)
            if isinstance(step, Select):
                ways.setdefault((step.item, step.value), [*presses, gesture])
            elif step.item:
                reached = place_of(scene, 1, step.item, step.value)
                if places.setdefault((step.item, reached.choice), reached) is reached:
                    queue.append((reached, [*presses, gesture]))
    return list(places.values()), ways


@pytest.fixture
def in_mid_game(tactile_table):
    def begin(game="quads", **options):
        table = tactile_table(game, **options)
        table.play(str(match_of(table).position.plain_moves()[0]))
        return table

    return begin


@pytest.fixture
def against_computer(in_mid_game):
    """With all that makes a list longer."""

    def begin(game="quads", **options):
        table = in_mid_game(game, computers=[2], level=2, **options)
        submit(table, ConsoleAddress("tactiboard.local", "10.0.0.2", 80))
        submit(table, SoundCards(("plughw:1",)))
        return table

    return begin


@pytest.mark.parametrize("game", ["quads", "connect4", "chess"])
def test_the_usual_wishes_take_few_presses(against_computer, game):
    _, ways = explore(against_computer(game))
    presses = [len(ways[wish]) for wish in WISHES]
    assert max(presses) <= 9
    assert mean(presses) <= 6.5


@pytest.mark.parametrize(
    ("wish", "answer"),
    list(zip(WISHES, ["chosen", "chosen", "chosen", "read", "puzzle", "shut-down"], strict=True)),
)
def test_the_ways_that_the_search_finds_work_at_the_buttons(against_computer, wish, answer):
    table = against_computer()
    *way, last = explore(table)[1][wish]
    perform(table, *way)
    assert (table.notices[-1].fields["name"], table.notices[-1].fields["value"]) == wish
    since = len(table.notices)
    perform(table, last)
    assert kinds(table, since)[0] == answer


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("stage", ["before", "during", "after"])
def test_lists_are_short_and_no_two_places_share_a_rhythm(tactile_table, game, stage):
    table = tactile_table(game, board="none")
    if stage != "before":
        table.play(str(match_of(table).position.plain_moves()[0]))
    if stage == "after":
        table.select(2, "resign")
    for name, value in (("computers", 2), ("seat.braille", "auto")) if stage == "during" else ():
        table.select(1, name, value)
    places, _ = explore(table)
    for place in places:
        assert len([item for item in place.entries if item.number]) <= 6
        assert place.within is place.top or place.entries[-1].name.startswith("back")
    rhythms = [place.numbers for place in places]
    assert len({*rhythms, *Question}) == len(rhythms) + len(Question)


def test_no_question_with_its_answers_feels_like_another():
    leads = [question for question in Question if question]
    assert not [(a, b) for a, b in product(leads, leads) if a is not b and b[: len(a)] == a]
    assert not {lead[0] for lead in leads} & set(range(1, 10))


def test_a_motor_gives_the_list_the_item_and_the_value(in_mid_game):
    table = in_mid_game()
    finger, felt = Fingertip(table, 1), []
    finger.skip()
    for gesture in ("menu", "menu", "done 1", "menu", "menu", "ask 1"):
        perform(table, gesture)
        felt += finger.signals()
    assert felt == [
        *[("menu", numbers) for numbers in ([1], [2], [2, 1, 1], [2, 2, 1], [2, 3, 1])],
        ("answer", [2]),
    ]


def test_whatever_ends_a_game_takes_an_ask_and_then_a_done(in_mid_game):
    _, ways = explore(in_mid_game())
    ending = [("new-game", "start"), ("shut-down", "now")]
    ending += [wish for wish in ways if wish[0] in ("resign", "draw") and wish[1] != "keep"]
    assert len(ending) >= 4
    for wish in ending:
        assert ways[wish][-2:] == ["ask 1", "done 1"]
        assert len(ways[wish]) >= 6


def test_no_five_presses_end_a_game_or_change_it(in_mid_game):
    table = in_mid_game(board="none")
    match, ways = match_of(table), explore(table)[1]
    for (name, _), way in ways.items():
        if len(way) <= 5:
            perform(table, *way, "select 1 back:sound out")
            assert match_of(table) is match, name
            assert match.under_way, name


def test_the_likely_wish_comes_first(tactile_table):
    table, firsts = tactile_table("four", board="none"), []
    opening, *others = map(str, random_game(position("four"), 3))
    for moves in ([], [opening], others):
        table.play(*moves)
        perform(table, "menu", "done 1")
        firsts.append(table.notices[-1].fields["name"])
        table.type(1, "00")
    assert firsts == ["new-game", "read", "rematch"]


@pytest.mark.parametrize(
    ("game", "board", "useless"),
    [
        ("quads", "hall", {"level", "name", "address", "seat.contracted", "seat.volume_percent"}),
        ("chess", "none", {"variants", "players", "count", "calibrate", "seat.reading_s"}),
    ],
)
def test_nothing_is_offered_that_cannot_work(tactile_table, game, board, useless):
    offered = {name for name, _ in explore(tactile_table(game, board=board))[1]}
    assert offered >= {"language", "rules", "new-game"}
    assert not offered & {*useless, "moves", "resign"}
