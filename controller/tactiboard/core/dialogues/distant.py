"""What MENU gains at a table that has a partner: invitations, answers and giving up."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import (
    Act,
    Dialogue,
    back_to_game,
    tell,
)
from tactiboard.core.distant.terms import obstacle, terms_of
from tactiboard.core.menu.items import KEEP, Item, Value, leave, ordering
from tactiboard.core.scene import Partner, Scene
from tactiboard.games import game_named
from tactiboard.games.match import new_match
from tactiboard.model.distant import SharedGame
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame, Prefer, Reply, Resign
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.preferences import Preferences
from tactiboard.model.questions import Question


def new_game_choices(scene: Scene, local: list[Value]) -> list[Value]:
    """The values of the item "New game". To give a distant game up is to resign it."""
    further = game_choices(scene)
    if not (scene.partner and scene.match.partnership and scene.match.under_way):
        return [*local, *further]
    if not scene.partner.has_stopped:
        return [local[0], *further]
    # Nobody should have to lose a game that the partner has left, or that the tables dispute.
    return [local[0], local[1]._replace(said=Phrase("distant.menu.leave")), further[-1]]


def game_choices(scene: Scene) -> list[Value]:
    """What a table with a partner adds to the item "New game"."""
    if not (partner := scene.partner):
        return []
    if not scene.match.partnership:
        return _said(partner, {"invite": lambda then: _begin(then, then.preferences, 2)})
    give_up = {"give-up": ordering(Resign(scene.match.people[0]))} if scene.match.under_way else {}
    return _said(partner, give_up | {"play-here": ordering(NewGame(distant_seat=0))})


def answer_partner(scene: Scene) -> Iterator[Item]:
    """MENU begins with a question of the partner's, if there is one.

    The first value does no harm, so that stray presses cannot end a game.
    """
    acts: dict[str, Act] = {}
    if (partner := scene.partner) and partner.asks_to_take_back:
        acts = {"refuse": ordering(Reply("refuse")), "agree": ordering(Reply("agree"))}
    elif partner and partner.invitation:
        acts = {KEEP: leave} if scene.match.under_way else {}
        acts["accept"] = partial(accept, offer=partner.invitation)
        acts["decline"] = lambda then: leave(then, Reply("decline"))
    if partner and acts:
        question = Question.PARTNERS_TAKE_BACK if partner.asks_to_take_back else Question.PARTNER
        yield Item("distant", question[-1], _said(partner, acts))


def _said(partner: Partner, acts: Mapping[str, Act]) -> list[Value]:
    return [Value(n, Phrase(f"distant.menu.{n}", who=partner.name), act) for n, act in acts.items()]


def accept(scene: Scene, offer: SharedGame) -> Dialogue:
    assert scene.partner
    sharing = scene.partner.sharing
    if not sharing.current or sharing.current.partnership.token != offer.partnership.token:
        # The partner has gone on to another game meanwhile, perhaps by accepting this table's.
        yield back_to_game(scene)
        return
    wished = replace(scene.preferences, game=offer.terms.game, variants=offer.terms.variants)
    yield from _begin(scene, wished, 3 - offer.partnership.seat, offer)


def _begin(
    scene: Scene, wished: Preferences, distant_seat: int, offer: SharedGame | None = None
) -> Dialogue:
    wished = replace(wished, players=2, computers=())
    first = offer.terms.first if offer else None
    try:
        shape = scene.shape.for_game(game_named(wished.game).usual_size)
        start = new_match(wished, shape, scene.own_tiles, seed=0, first=first).position
    except BadInput:
        start = None
    if start and not obstacle(start) and (not offer or terms_of(start) == offer.terms):
        yield Prefer(wished)
        yield NewGame(distant_seat=distant_seat, first=first, is_answer=bool(offer))
    elif offer:
        yield Reply("decline")
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("distant.cannot-accept"))
    else:
        game = Phrase(f"game.{wished.game}")
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("distant.cannot-invite", game=game))
