"""The table's menu, whose items MENU steps through."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tactiboard.core.coach.course import course
from tactiboard.core.dialogues import address, calibrating, distant, naming, readouts
from tactiboard.core.dialogues.dialogue import (
    Act,
    Dialogue,
    back_to_game,
    tell,
)
from tactiboard.core.dialogues.items import Item, leave, on_or_off, ordering, setting_of
from tactiboard.core.dialogues.seat_menu import CUE_SPEEDS_PERCENT, WORDS_PER_MINUTE, seat_menu
from tactiboard.core.practice.menu import practice_choices
from tactiboard.core.scene import Scene
from tactiboard.core.signals import signal_menu
from tactiboard.games import GAMES, Game
from tactiboard.games.options import consistent, fits_on, variant_sets
from tactiboard.model.effects import ShutDown
from tactiboard.model.events import ClaimDraw, NewGame, Prefer
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat, seats
from tactiboard.model.preferences import LANGUAGES, LEVELS, OF_THE_GAME

_VOLUMES_PERCENT = (20, 40, 60, 80, 100)


def menu(scene: Scene) -> Dialogue:
    yield from go_through(scene, items(scene))


def go_through(scene: Scene, listed: Sequence[Item]) -> Dialogue:
    yield from distant.answer_partner(scene)
    if scene.match.draw_to_claim:  # Playing on comes first, so that stray presses end no game.
        choices = [(Phrase("claim.play-on"), leave), (Phrase("claim.draw"), ordering(ClaimDraw()))]
        yield from Item("claim", choices).offer(scene, Phrase("menu.claim"), 0)
    for number, item in enumerate(listed, 1):
        tips = [Phrase("tip.menu")] if number == 1 and scene.preferences.coach else []
        yield from item.offer(scene, Phrase(f"menu.{item.name}"), number, *tips)
    yield back_to_game(scene)


def items(scene: Scene, games: Iterable[str] = GAMES) -> list[Item]:
    now = scene.preferences
    game = GAMES[scene.preferences.game]
    games = [name for name in games if fits_on(GAMES[name], scene.shape.largest_size)]
    players = [count for count in game.players if count <= len(scene.shape.seats)]
    all_seats = seats(now.players)
    computers = dict.fromkeys([(), *((seat,) for seat in all_seats), all_seats[1:]])
    setting = partial(setting_of, now, _set)

    def activity(name: str, dialogue: Act, how: str = "menu.start") -> Item:
        return Item(name, [(Phrase(how), dialogue)])

    def for_one_seat(name: str, dialogue: Callable[[Scene, Seat], Dialogue]) -> Item:
        return activity(name, lambda then: dialogue(then, then.presser), "menu.own-done")

    begin = ordering(NewGame(scene.match.names))
    new_game: list[tuple[Phrase, Act]] = [(Phrase("menu.start"), begin)]
    if scene.match.under_way:
        # The value that comes first does no harm, so that stray presses cannot end a game.
        new_game = [(Phrase("menu.keep-game"), leave), (Phrase("menu.give-up-game"), begin)]
    every = [
        Item("new-game", [*new_game, *distant.game_choices(scene)]),
        setting("game", games, lambda name: Phrase("value.list", items=Phrase(f"game.{name}"))),
        setting("variants", variant_sets(game), partial(_say_variants, game)),
        setting("players", players, lambda count: Phrase("value.players", count=count)),
        setting("computers", computers, _say_computers),
        setting("level", LEVELS, lambda level: Phrase(f"value.level.{level}")),
        setting("hints", (True, False), on_or_off),
        setting("language", LANGUAGES, lambda code: Phrase(f"value.language.{code}")),
        setting("words_per_minute", WORDS_PER_MINUTE, lambda n: Phrase("value.rate", n=n)),
        setting("volume_percent", _VOLUMES_PERCENT, lambda n: Phrase("value.percent", n=n)),
        setting("cue_speed_percent", CUE_SPEEDS_PERCENT, lambda n: Phrase("value.percent", n=n)),
        activity("tour", readouts.tour),
        for_one_seat("course", course),
        activity("read", readouts.read_board),
        activity("name", naming.name_some_tile),
        activity("count", readouts.count_tiles),
        activity("shut-down", _shut_down, "menu.confirm"),
        activity("rules", readouts.read_rules),
        Item("practice", practice_choices(scene)),
        for_one_seat("seat", seat_menu),
        setting("buzzer", (True, False), on_or_off),
        setting("coach", (True, False), on_or_off),
        activity("calibrate", calibrating.calibrate),
        for_one_seat("signal", signal_menu),
        *([activity("address", address.say_address)] if scene.around.console_address else []),
    ]
    return [item for item in every if item.choices]


def _say_variants(game: Game, variants: tuple[str, ...]) -> Phrase:
    names = tuple(game.phrase(f"variant.{name}") for name in variants)
    return Phrase("value.list", items=names) if names else Phrase("variant.none")


def _say_computers(computers: tuple[int, ...]) -> Phrase:
    if not computers:
        return Phrase("value.no-computer")
    return Phrase("value.computers", seats=computers, count=len(computers))


def _set(name: str, value: Any, said: Phrase, scene: Scene) -> Dialogue:
    yield Prefer(consistent(replace(scene.preferences, **{name: value}), len(scene.shape.seats)))
    if name in OF_THE_GAME and not scene.match.under_way:
        yield NewGame(scene.match.names)
    elif name in OF_THE_GAME and name != "level":
        yield tell(scene, Kind.CHOSEN, Cue.TAKEN, said, Phrase("menu.next-game"))
    else:
        yield tell(scene, Kind.CHOSEN, Cue.TAKEN, said)


def _shut_down(scene: Scene) -> Dialogue:
    yield tell(scene, Kind.SHUT_DOWN, Cue.TAKEN, Phrase("shut-down"))
    yield ShutDown()
