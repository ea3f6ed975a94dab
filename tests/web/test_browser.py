"""The console in a browser, as its users work it."""

from playwright.sync_api import expect

from support.waiting import wait_until
from tactiboard.model.notation import Cell
from web.browsing import EAVESDROP, focused, live, tab_to, walk_to
from web.harness import PILE, leaks


def test_a_whole_game_of_quads_by_keyboard_alone(serve, device):
    served = serve(game="connect4")
    page = device(served.url)
    keys = page.keyboard
    tab_to(page, "a[href$=new]")
    with page.expect_navigation():
        keys.press("Enter")
    tab_to(page, "[name=game]")
    keys.press("ArrowUp")
    tab_to(page, "[name=name-1]")
    keys.type("Amina")
    tab_to(page, "[name=computer-2]")
    keys.press("Space")
    tab_to(page, "form button")
    with page.expect_navigation():
        keys.press("Enter")

    while not (position := served.match.position).over:
        moves = len(served.match.moves)
        if position.mover == 2:
            keys.press("c")
        else:
            move = next(position.placements())
            keys.press("n") if moves else tab_to(page, "#tray button")
            keys.press("Home")
            while focused(page, "data-face") != str(move.face.design):
                keys.press("ArrowRight")
            keys.press("Enter")
            for _ in range(move.face.design.quarters_to(move.face)):
                keys.press("t")
            walk_to(page, move.cell)
            keys.press("Enter")
            expect(page.locator(":focus")).to_contain_text("on trial, fits")
            keys.press("d")
        expect(page.locator("#status")).to_contain_text(f"· {moves + 1} move")
        assert position.mover == 2 or served.match.moves[-1] == move

    result = {1: "You won.", 2: "The computer has won."}[position.winner]
    expect(page.locator("#latest")).to_contain_text(result)
    assert page.locator("#latest .said").count() <= 4
    assert page.locator(".board img").count() == len(served.match.moves) > 10
    assert focused(page, "data-cell")


def test_two_seats_play_by_touch_and_neither_receives_the_others_missions(serve, device):
    served = serve(game="connect4", missions=PILE)
    phone = {"has_touch": True, "viewport": {"width": 390, "height": 800}}
    console = device(served.url, EAVESDROP)
    one, two = (device(served.invitation(seat), EAVESDROP, **phone) for seat in (1, 2))
    for page in (one, two):
        page.get_by_role("button", name="Take seat").tap()
        expect(live(page).locator("#missions li")).to_have_count(2)
    served.play("c3 YRRY", "d3 RGGR")
    two.get_by_role("button", name="Draw").tap()
    two.get_by_role("button", name="Cesar 4, empty").tap()
    two.locator("#tools").get_by_role("button", name="DONE").tap()
    expect(one.locator("#latest")).to_contain_text("Player 1, your turn.")
    for page in (one, two):
        for _ in range(3):
            page.locator("#tools").get_by_role("button", name="ASK").tap()
        expect(page.locator("#latest")).to_contain_text("has to make")
    served.do("menu")

    for page, own in ((console, set()), (one, {"line-G", "ell-G"}), (two, {"ell-V", "line-Y"})):
        expect(page.locator("#log")).to_contain_text(served.told("menu")[0].text)
        everything = page.content() + page.evaluate("received.join()")
        assert leaks(everything, PILE) == {"square-R"} | own

    one.keyboard.press("Escape")  # On a phone, the open menu takes the missions' place.
    expect(one.locator("#missions")).to_be_visible()
    one.get_by_label("Keep my missions off the screen").check()
    assert max(each.bounding_box()["width"] for each in one.locator(".secret").all()) <= 1
    expect(one.get_by_text("Your missions are off the screen")).to_be_visible()
    served.http.post("seats", data={"seat": 2})
    expect(two.get_by_role("alert")).to_contain_text("has made a new link for this seat")


def test_a_refusal_is_heard_seen_and_felt_until_the_table_is_switched_off(serve, device):
    served = serve()
    served.do("wait 5")
    page = device(served.take_seat(1), EAVESDROP)
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    page.locator('#tray [data-face="LPXP"]').click()
    page.locator('[data-cell="c3"]').dblclick()
    expect(page.locator("#motor-1 b.felt")).to_have_count(1)
    wait_until(lambda: [700] in page.evaluate("vibrations"))
    assert page.evaluate("tones") == [220]
    expect(page.locator("#latest")).to_contain_text("The two neutral tiles, all ridges, come first")
    served.close()
    expect(page.get_by_role("alert")).to_contain_text("The table has been switched off")


def test_a_page_that_loses_the_table_says_so_and_catches_up(serve, device):
    served = serve(real=True)
    page = device(served.url)
    page.route("**/events*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("lost the table")
    served.play("c3 PPPP")
    page.unroute("**/events*")
    expect(page.locator('[data-cell="c3"]')).to_contain_text("last move")
    expect(page.locator("#connection")).to_be_empty()
    assert page.locator("#log .said").all_inner_texts() == [
        notice.text for notice in reversed(served.notices) if notice.notice != "web"
    ]


def test_a_past_game_is_stepped_through_and_read_by_keyboard(serve, device):
    served = serve()
    served.play("c3 PPPP", "e5 XXXX")
    page = device(served.url + "games/1?move=0")
    page.get_by_role("link", name="Next").focus()
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(page.locator("[aria-live]")).to_contain_text("Move 2 of 2")
    expect(page.locator(":focus")).to_have_text("Next")
    tab_to(page, ".cell")
    walk_to(page, Cell.parse("c3"))
    said = "Cesar 3: ridges along the edge all round. Neutral tile."
    expect(page.locator(":focus")).to_have_accessible_name(said)
    for key, cell in [
        ("End", "f3"),
        ("ArrowRight", "f3"),
        ("PageDown", "f1"),
        ("Control+Home", "a6"),
    ]:
        page.keyboard.press(key)
        assert focused(page, "data-cell") == cell
