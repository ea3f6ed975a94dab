"""A seat with no motor, earphones or braille display."""

from support.words import says

PILE = ["square-R", "line-G", "ell-V", "line-Y"]


def aloud(table):
    return " ".join(notice.text for notice in table.notices if not notice.private)


def offers(table):
    return [notice for notice in table.notices if notice.fields.get("item") == "open"]


def test_open_missions_are_offered_and_dealt_anew(tactile_table):
    table = tactile_table("connect4", board="none", missions=PILE)
    assert offers(table)
    table.done(1)
    dealt = [notice for notice in table.notices if notice.notice == "dealt"]
    assert [notice.private for notice in dealt] == [True] * 4 + [False] * 4
    assert [notice.mission for notice in dealt[4:]] != PILE
    assert len(offers(table)) == 1


def test_a_secret_that_is_kept_is_never_spoken(tactile_table):
    table = tactile_table("connect4", board="none", missions=PILE)
    table.ask(1)
    table.play("d4 YRRY")
    for _ in range(8):
        table.ask(1)
    secrets = [notice.text for notice in table.notices if notice.notice == "missions"]
    assert secrets
    assert says(aloud(table), "open.secret")
    assert not [secret for secret in secrets if secret in aloud(table)]


def test_no_offer_is_made_where_secrets_can_be_told_or_there_are_none(tactile_table, tmp_path):
    assert not offers(tactile_table("connect4", board="presence"))
    assert not offers(tactile_table("connect4", board="none", computers=[2]))
    assert not offers(tactile_table("connect4", board="none", variants=["young"]))
