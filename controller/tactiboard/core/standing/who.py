"""Lets a player say who they are, with nothing but the buttons."""

from dataclasses import replace
from enum import IntEnum

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.dialogues.dialogue import Asking, Dialogue, Option, back_to_game, choose, tell
from tactiboard.core.scene import Scene
from tactiboard.core.standing.looking_up import look_up
from tactiboard.games.match import Match
from tactiboard.model.events import NameSeats, NewGame
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.questions import Question
from tactiboard.model.standing import FindPlayers, Player, Players, nickname, same_name

_ANSWERS_AT_A_TIME = 6
_GUEST = Player(0, "")


class _Other(IntEnum):
    """The answers that are no name. A motor gives 0, and then this number."""

    NEW = 1
    GUEST = 2
    MORE = 3


def say_who_i_am(scene: Scene, seat: Seat) -> Dialogue:
    match = scene.match
    if seat not in match.people:
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("i-am.not-your-seat"))
    elif match.name(seat) and match.under_way and _has_secrets(match):
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("i-am.secret", who=match.name(seat)))
    elif answer := (yield from _ask(scene, seat)):
        player, greeting = answer
        yield (order := _rename(match, seat, player.name))
        facts = {"seat": seat, "name": player.name}
        numbers = (Answer.PLAYER.value, *_digits(player))
        hello = Message(Kind.CHOSEN, Cue.ANSWER, (seat,), (greeting,), facts, numbers)
        is_after_news = isinstance(order, NewGame)
        yield replace(hello, waits=True) if is_after_news else replace(hello, subject="dialogue")


def _ask(scene: Scene, seat: Seat) -> Asking[tuple[Player, Phrase] | None]:
    """The seat's own name comes first, so that a stray DONE changes nothing."""
    match = scene.match
    own = match.name(seat)
    playing = [match.name(other) for other in match.people if other != seat and match.under_way]
    skip = 0
    while True:
        others = [] if skip else [_Other.NEW, *([_Other.GUEST] if own else [])]
        wanted = FindPlayers(skip, _ANSWERS_AT_A_TIME - len(others) - 1, own, tuple(playing))
        if not (known := (yield from look_up(scene, wanted, Players))):
            return None
        others += [_Other.MORE] if known.has_more or skip else []
        options = [*map(_option, known.players), *map(_option, others)]
        tips = [Phrase("i-am.keys")] if options[1:] and not skip else []
        chosen = yield from choose(scene, Phrase("i-am"), options, *tips, lead=Question.WHO)
        match chosen and chosen.value:
            case Player() as player:
                return player, Phrase("i-am.hello", name=player.name)
            case _Other.NEW:
                player = Player(known.free_number, nickname(known.free_number))
                return player, Phrase("i-am.hello.new", name=player.name)
            case _Other.GUEST:
                return _GUEST, Phrase("i-am.hello.guest")
            case _Other.MORE:
                skip = skip + len(known.players) if known.has_more else 0
            case _:
                yield back_to_game(scene)
                return None


def _option(answer: Player | _Other) -> Option[Player | _Other]:
    if isinstance(answer, Player):
        return Option(answer, Phrase("i-am.known", name=answer.name), _digits(answer))
    return Option(answer, Phrase(f"i-am.{answer.name.lower()}"), (0, answer.value))


def _digits(player: Player) -> tuple[int, ...]:
    return tuple(map(int, str(player.number)))


def _rename(match: Match, seat: Seat, name: str) -> NameSeats | NewGame:
    """Somebody who takes another's place gets neither that player's result nor their missions."""
    names = [match.name(each) for each in match.setup.seats]
    for each in (*match.people, *match.computers):
        if each == seat or same_name(match.name(each), name):
            names[each - 1] = name if each == seat else ""
    has_left = any(match.name(each) not in ("", names[each - 1]) for each in match.people)
    if has_left and (match.position.over or (_has_secrets(match) and not match.moves)):
        return NewGame(tuple(names))
    return NameSeats(tuple(names))


def _has_secrets(match: Match) -> bool:
    """The missions of somebody who plays alone are none."""
    return match.position.secret and len(match.people) > 1
