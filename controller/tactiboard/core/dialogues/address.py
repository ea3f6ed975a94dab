"""Says where a phone finds the console."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tactiboard.core.dialogues.dialogue import Dialogue, back_to_game, next_key, tell
from tactiboard.core.scene import Scene
from tactiboard.model.events import ConsoleAddress, Key
from tactiboard.model.messages import Cue, Kind, Message, Phrase

_HTTP_PORT = 80  # A browser needs no port for it.


def say_address(scene: Scene) -> Dialogue:
    """ASK goes to the next thing that a phone needs, DONE repeats, and MENU leaves."""
    address = scene.around.console_address or ConsoleAddress()
    if not address.numbers:
        why = Phrase("address.local" if address.is_local else "address.no-network")
        yield tell(scene, Kind.ADDRESS, Cue.NO, why)
        return
    steps, index = list(_steps(scene, address)), 0
    yield replace(steps[0], phrases=(*steps[0].phrases, Phrase("list.keys")))
    while (key := (yield from next_key())) is not Key.MENU:
        index += key is Key.ASK
        yield steps[index % len(steps)]
    yield back_to_game(scene)


def _steps(scene: Scene, address: ConsoleAddress) -> Iterator[Message]:
    step = partial(tell, scene, Kind.ADDRESS, Cue.ANSWER)
    if own := address.own_network:
        said = Phrase("address.wifi", digits=" ".join(own.number))
        yield step(said, numbers=tuple(map(int, own.number)), network=own.name)
        for part in (1, 2, 3):  # Four digits can be kept in mind while they are typed.
            digits = own.password[4 * part - 4 : 4 * part]
            said = Phrase("address.password", part=part, digits=", ".join(digits))
            # For everybody at the table, and like a secret for nobody else.
            told = step(said, numbers=(part, *map(int, digits)))
            yield replace(told, private=True, plays_alone=True)
    port = () if address.port == _HTTP_PORT else (address.port,)
    # On a motor each group has three digits, since a dot cannot be felt.
    digits = "".join(group.zfill(3) for group in address.numbers.split("."))
    felt = tuple(map(int, digits + "".join(map(str, port))))
    for host in filter(None, (address.name, address.numbers)):
        where = _spoken(host)
        if port:
            where = Phrase("address.port", host=where, port=address.port)
        numbers = felt if host == address.numbers else ()
        yield step(Phrase("address", address=where), numbers=numbers, host=host)


def _spoken(host: str) -> Phrase | str:
    """A voice passes over dots and dashes, so they are spelt out."""
    for sign, key in ((".", "address.dot"), ("-", "address.dash")):
        before, found, after = host.partition(sign)
        if found:
            return Phrase(key, before=_spoken(before), after=_spoken(after))
    return host
