"""A phone keeps its seat for as long as the seat is its player's, and no longer."""

from urllib.parse import urlsplit

import pytest

from support.waiting import wait_until
from tactiboard.boards.clock import VirtualClock
from tactiboard.boards.kinds import BoardShape
from tactiboard.model.events import NameSeats
from tactiboard.runtime.launch import Extras
from tactiboard.runtime.plan import Overrides, Plan
from tactiboard.sim.simulation import simulation
from tactiboard.storage.settings import Settings
from web.harness import leaks

OLD, NEW = {"name_1": "Old", "name_2": "Older"}, {"name_1": "Amina", "name_2": "Ben"}


def join(served):
    return [urlsplit(served.take_seat(seat)).path[1:] for seat in (1, 2)]


def opened(served, pages):
    return [served.http.get(served.front_page + page) for page in pages]


def statuses(served, pages):
    return [page.status_code for page in opened(served, pages)]


def one_move_then_a_new_game(served, old, new):
    served.start_game("connect4", **old)
    served.play("c3 YRRY")
    served.start_game("connect4", **new)


def go_on_without_a_console(home, number):
    plan = Plan(Settings(), Overrides(), home, simulated=True)
    plan.choose_game(number, BoardShape())
    with simulation(plan, plan.opening(BoardShape()), VirtualClock(), Extras()) as sim:
        sim.start()


@pytest.mark.parametrize("old", [OLD, {}])
@pytest.mark.parametrize("new", [NEW, {}])
def test_the_game_that_was_set_up_comes_back_with_its_phones(serve, old, new):
    first = serve()
    one_move_then_a_new_game(first, old, new)
    pages, record = join(first), first.match.record()
    first.close()
    second = serve(resume=True, seed=2)
    assert second.match.record() == record
    for seat, page in enumerate(opened(second, pages), 1):
        own = set(map(str, second.match.position.hands[seat]))
        assert leaks(page.text, own) == own


@pytest.mark.parametrize(("old", "new"), [(OLD, NEW), ({}, NEW), (OLD, {}), ({}, {})])
@pytest.mark.parametrize("restart", [False, True])
def test_a_phone_has_no_seat_in_the_stored_game_of_others(serve, home, old, new, restart):
    served = serve()
    one_move_then_a_new_game(served, old, new)
    pages = join(served)
    if restart:  # The old game goes on at a table with no console, which is then started again.
        served.close()
        go_on_without_a_console(home, 1)
        served = serve(resume=True, seed=2)
    else:
        assert served.http.post("games/1/continue").status_code == 303
    assert served.match.moves
    missions = [str(card) for hand in served.match.position.hands.values() for card in hand]
    for page in opened(served, pages):
        assert (page.status_code, leaks(page.text, missions)) == (410, set())


def test_players_with_no_names_keep_their_phones_for_a_new_game_and_for_their_own_old_one(serve):
    served = serve()
    pages = join(served)
    one_move_then_a_new_game(served, {}, {})
    assert statuses(served, pages) == [200, 200]
    served.http.post("games/1/continue")
    assert served.match.moves
    assert statuses(served, pages) == [200, 200]


def test_a_seat_that_another_phone_took_after_a_blank_start_is_not_given_back(serve):
    first = serve()
    first.start_game(**NEW)
    pages = join(first)
    first.close()
    second = serve()
    second.take_seat(1)
    second.start_game(**NEW)
    assert statuses(second, pages) == [410, 200]


@pytest.mark.parametrize("restart", [False, True])
def test_a_name_that_is_said_at_the_buttons_opens_no_phone(serve, restart):
    served = serve()
    served.start_game(**NEW)
    pages = join(served)
    if restart:  # Amina's phone now waits for a game that names her.
        served.close()
        served = serve()
    names = ("Amina", "") if restart else ("", "Amina")
    served.table.submit(NameSeats(names))
    wait_until(lambda: served.match.names == names and "Amina" in served.http.get("").text)
    assert statuses(served, pages) == [410, 410]
