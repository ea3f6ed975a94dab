from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.model.preferences import Preferences
from tactiboard.output.router import PROGRAMS, PUBLIC, Audience, Delivery, Router


def test_an_output_that_checks_nothing_still_gets_no_secret_of_another_seat():
    turn = Message(Kind.TURN, Cue.TURN, (1,), ())
    secret = Message(Kind.DEALT, Cue.CARDS, (2,), (), private=True, subject="dealt 2")
    router, got = Router(), {}
    for audience in (PUBLIC, Audience.at(1), Audience.at(2), PROGRAMS):
        router.connect(audience, got.setdefault(audience, []).append)
    for messages in ([turn, secret], [secret]):
        router.deliver(Delivery(0, messages, "connect4", Preferences()))
    told = {audience: [each.messages for each in got[audience]] for audience in got}
    assert told[PUBLIC] == told[Audience.at(1)] == [[turn]]
    assert told[Audience.at(2)] == told[PROGRAMS] == [[turn, secret], [secret]]
