"""What MENU gains at a table that has a partner: invitations, answers and giving up."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from tactiboard.core.dialogues.dialogue import (
    Act,
    Dialogue,
    Option,
    Then,
    back_to_game,
    choose,
    tell,
)
from tactiboard.core.distant.terms import obstacle, terms_of
from tactiboard.core.scene import Partner, Scene
from tactiboard.games.match import new_match
from tactiboard.model.distant import SharedGame
from tactiboard.model.errors import BadInput
from tactiboard.model.events import NewGame, Prefer, Reply
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.preferences import Preferences


def game_choices(scene: Scene) -> list[tuple[Phrase, Act]]:
    """Further values for the item "New game"."""
    if not (partner := scene.partner):
        return []
    if not scene.match.partnership:
        return _said(partner, {"invite": lambda then: _begin(then, then.preferences, 2)})
    give_up = {"give-up": partial(_request, Reply("give-up"))} if scene.match.under_way else {}
    return _said(partner, give_up | {"play-here": partial(_request, NewGame(distant_seat=0))})


def answer_partner(scene: Scene) -> Dialogue:
    """MENU begins with a question of the partner's, if there is one.

    The first value does no harm, so that stray presses cannot end a game.
    """
    acts: dict[str, Act] = {}
    if (partner := scene.partner) and partner.asks_to_take_back:
        acts = {
            "refuse": partial(_request, Reply("refuse")),
            "agree": partial(_request, Reply("agree")),
        }
    elif partner and partner.invitation:
        acts = {"stay": partial(_back, ())} if scene.match.under_way else {}
        acts["accept"] = partial(_accept, partner.invitation)
        acts["decline"] = partial(_back, (Reply("decline"),))
    if partner and acts:
        options = [Option(act, said, (n,)) for n, (said, act) in enumerate(_said(partner, acts), 1)]
        question = Phrase("menu.distant", who=partner.name)
        if chosen := (yield from choose(scene, question, options, number=0)):
            yield Then(chosen.value)


def _said(partner: Partner, acts: Mapping[str, Act]) -> list[tuple[Phrase, Act]]:
    return [(Phrase(f"distant.menu.{name}", who=partner.name), act) for name, act in acts.items()]


def _request(request: Reply | NewGame, scene: Scene) -> Dialogue:
    yield request


def _back(replies: tuple[Reply, ...], scene: Scene) -> Dialogue:
    yield from replies
    yield back_to_game(scene)


def _accept(offer: SharedGame, scene: Scene) -> Dialogue:
    wished = replace(scene.preferences, game=offer.terms.game, variants=offer.terms.variants)
    yield from _begin(scene, wished, 3 - offer.partnership.seat, offer)


def _begin(
    scene: Scene, wished: Preferences, distant_seat: int, offer: SharedGame | None = None
) -> Dialogue:
    wished = replace(wished, players=2, computers=())
    try:
        start = new_match(wished, scene.shape, scene.own_tiles, seed=0).position
    except BadInput:
        start = None
    if start and not obstacle(start) and (not offer or terms_of(start) == offer.terms):
        yield Prefer(wished)
        yield NewGame(distant_seat=distant_seat)
    elif offer:
        yield Reply("decline")
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("distant.cannot-accept"))
    else:
        game = Phrase(f"game.{wished.game}")
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("distant.cannot-invite", game=game))
