"""What the menu offers here and now, with the likely wish first."""

from collections.abc import Iterator
from functools import partial

from tactiboard.core.coach import welcome
from tactiboard.core.coach.course import course
from tactiboard.core.coach.touch_course import obstacle, touch_course
from tactiboard.core.dialogues import address, calibrating, distant, naming, readouts
from tactiboard.core.dialogues.dialogue import Dialogue, tell
from tactiboard.core.menu import courtesies
from tactiboard.core.menu.items import (
    KEEP,
    TOP,
    Item,
    Value,
    activity,
    for_one_seat,
    in_steps,
    leave,
    listing,
    on_or_off,
    ordering,
    setting,
)
from tactiboard.core.menu.seat import (
    CUE_SPEEDS_PERCENT,
    VOLUMES_PERCENT,
    WORDS_PER_MINUTE,
    own_seat,
)
from tactiboard.core.practice.menu import practice_choices
from tactiboard.core.practice.try_again import may_try_again, try_again
from tactiboard.core.scene import Scene
from tactiboard.core.signals import signal_menu
from tactiboard.core.standing.record import read_record
from tactiboard.core.standing.who import say_who_i_am
from tactiboard.games import GAMES, Game
from tactiboard.games.options import games_that_fit, variant_sets
from tactiboard.model.effects import ShutDown
from tactiboard.model.events import ClaimDraw, NewGame
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import LANGUAGES, LEVELS
from tactiboard.model.questions import Question

Items = Iterator[Item]


def whole_menu(scene: Scene, seat: Seat) -> Item:
    """The top list. A question that waits for an answer comes before the lists that it opens."""
    so_far = listing("so-far", 1, _so_far(scene, seat))
    sound = listing("sound", 2, _sound(scene, seat))
    games = listing("games", 3, _games(scene))
    opponents = listing("opponents", 4, _opponents(scene))
    learning = listing("learning", 5, _learning(scene))
    table = listing("table", 6, _table(scene))
    lists = [games, opponents, learning, sound, so_far, table]
    if scene.match.under_way:
        lists.sort(key=lambda each: each.number)
    return listing(TOP, 0, [*_questions(scene), *lists, *welcome.ANSWERS])


def _questions(scene: Scene) -> Items:
    yield from distant.answer_partner(scene)
    yield from courtesies.answer_to_a_draw(scene)
    if scene.match.draw_to_claim:
        claim = Value("claim", Phrase("claim.draw"), ordering(ClaimDraw()))
        yield Item(
            "claim", Question.CLAIM[-1], [Value(KEEP, Phrase("claim.play-on"), leave), claim]
        )


def _so_far(scene: Scene, seat: Seat) -> Items:
    match = scene.match
    yield activity("read", 1, readouts.read_board).only_if(scene.position.board)
    yield activity("moves", 2, readouts.read_moves).only_if(match.moves)
    yield Item("left", 3, _what_is_left(scene, seat))
    yield activity("rules", 4, readouts.read_rules)
    yield activity("name", 5, naming.name_some_tile).only_if(naming.cells_to_name(scene))
    has_company = match.people[1:] or scene.partner or scene.around.console_address
    yield for_one_seat("signal", 6, signal_menu).only_if(has_company)


def _what_is_left(scene: Scene, seat: Seat) -> list[Value]:
    """Each player's, beginning with one's own. Tiles that are drawn belong to nobody."""
    setup, who = scene.match.setup, scene.announcer.who
    if scene.position.draws:
        return [Value("pile", Phrase("menu.start"), partial(readouts.read_what_is_left, seat))]
    return [
        Value(str(s), Phrase("value.list", items=who(s)), partial(readouts.read_what_is_left, s))
        for s in setup.clockwise_from(seat)
    ]


def _sound(scene: Scene, seat: Seat) -> Items:
    now = scene.preferences
    volume = setting(scene, "volume_percent", 1, VOLUMES_PERCENT, _say_percent)
    yield in_steps(volume, now.volume_percent, "softer", "louder")
    rate = setting(scene, "words_per_minute", 2, WORDS_PER_MINUTE, _say_rate)
    yield in_steps(rate, now.words_per_minute, "slower", "faster")
    yield setting(scene, "language", 3, LANGUAGES, lambda code: Phrase(f"value.language.{code}"))
    speed = setting(scene, "cue_speed_percent", 4, CUE_SPEEDS_PERCENT, _say_percent)
    yield in_steps(speed, now.cue_speed_percent, "slower", "faster")
    yield setting(scene, "buzzer", 5, (True, False), on_or_off)
    yield own_seat(scene, seat, 6)


def _games(scene: Scene) -> Items:
    game = GAMES[scene.preferences.game]
    begin = ordering(NewGame(scene.match.names))
    new_game = [Value("start", Phrase("menu.start"), begin)]
    if scene.match.under_way:
        keep = Value(KEEP, Phrase("menu.keep-game"), leave)
        new_game = [keep, Value("start", Phrase("menu.give-up-game"), begin)]
    yield from courtesies.rematch(scene)
    yield Item("new-game", 1, distant.new_game_choices(scene, new_game))
    if may_try_again(scene.match):
        yield activity("try-again", 8, try_again)
    yield from courtesies.ways_to_end(scene)
    games = games_that_fit(scene.shape.largest_size)
    yield setting(
        scene, "game", 2, games, lambda g: Phrase("value.list", items=Phrase(f"game.{g}"))
    )
    yield setting(scene, "variants", 3, variant_sets(game), partial(_say_variants, game))
    players = [count for count in game.players if count <= len(scene.shape.seats)]
    yield setting(scene, "players", 4, players, lambda n: Phrase("value.players", count=n))


def _opponents(scene: Scene) -> Items:
    now = scene.preferences
    level = setting(scene, "level", 1, LEVELS, lambda n: Phrase(f"value.level.{n}"))
    yield level.only_if(now.computers or scene.match.computers)
    all_seats = seats(now.players)
    computers = dict.fromkeys([(), *((seat,) for seat in all_seats), all_seats[1:]])
    yield setting(scene, "computers", 2, computers, _say_computers).only_if(now.players > 1)
    yield from courtesies.choice_of_sides(scene)
    yield for_one_seat("i-am", 5, say_who_i_am)
    yield for_one_seat("record", 6, read_record).only_if(scene.match.computers)


def _learning(scene: Scene) -> Items:
    yield Item("practice", 1, practice_choices(scene))
    yield for_one_seat("course", 2, course)
    is_possible = any(not obstacle(scene, seat) for seat in scene.shape.seats)
    yield for_one_seat("touch-course", 3, touch_course).only_if(is_possible)
    yield activity("tour", 4, readouts.tour)
    yield setting(scene, "hints", 5, (True, False), on_or_off)
    yield setting(scene, "coach", 6, (True, False), on_or_off)


def _table(scene: Scene) -> Items:
    shape = scene.shape
    off = Value("now", Phrase("menu.switch-off"), _shut_down)
    yield Item("shut-down", 1, [Value(KEEP, Phrase("menu.stay-on"), leave), off])
    if scene.around.console_address:
        yield activity("address", 2, address.say_address)
    yield activity("count", 3, readouts.count_tiles).only_if(shape.reads_tiles)
    has_use = shape.reads_tiles or shape.kind.has_grid
    yield activity("calibrate", 4, calibrating.calibrate).only_if(has_use)


def _say_percent(percent: int) -> Phrase:
    return Phrase("value.percent", n=percent)


def _say_rate(words_per_minute: int) -> Phrase:
    return Phrase("value.rate", n=words_per_minute)


def _say_variants(game: Game, variants: tuple[str, ...]) -> Phrase:
    names = tuple(game.phrase(f"variant.{name}") for name in variants)
    return Phrase("value.list", items=names) if names else Phrase("variant.none")


def _say_computers(computers: tuple[int, ...]) -> Phrase:
    if not computers:
        return Phrase("value.no-computer")
    return Phrase("value.computers", seats=computers, count=len(computers))


def _shut_down(scene: Scene) -> Dialogue:
    yield tell(scene, Kind.SHUT_DOWN, Cue.TAKEN, Phrase("shut-down"))
    yield ShutDown()
