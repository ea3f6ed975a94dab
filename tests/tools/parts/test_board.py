from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import combinations, product

import pytest

from support.meshes import closed_tile, collide, islands, window
from tactiboard.boards import physical
from tactiboard.boards.kinds import HALL, BoardShape
from tactiboard.games import GAMES
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Side
from tactiboard.tools.parts import boxes, kit, module
from tactiboard.tools.parts.lettering import braille, lettering
from tactiboard.tools.parts.pad import pad, reader_pad
from tactiboard.tools.parts.rim import RimPiece, rim, rim_pieces
from tactiboard.tools.parts.solids import disc, fourfold, on_bed, prism, rectangle, union
from tactiboard.tools.parts.wells import cell_centres

HOLES = fourfold(disc(3.2, 24))
CIRCUIT_BOARD = prism(rectangle(95.6, 95.6) - HOLES, -1.6, 0)
TILE = closed_tile("quads", "XXXX")
# Dots by their numbers. A digit is the sign 3456 and then a letter.
LETTERS = dict(zip("abcdefgh", ("1", "12", "14", "145", "15", "124", "1245", "125"), strict=True))


@cache
def whole_rim(size):
    return union(rim(piece) for piece in rim_pieces(size))


@cache
def print_and_braille(size):
    tops = whole_rim(size).slice(3.9)
    return tops, whole_rim(size).slice(3.2) - tops


def test_a_tile_lies_right_on_the_circuit_board_which_the_base_bears():
    base, grid = module.base(), module.grid()
    tiles = union(TILE.translate((x, y, 0)) for x, y in cell_centres(2))
    for one, other in combinations((base, CIRCUIT_BOARD, grid, tiles), 2):
        assert not collide(one, other)
    for upper, lower in ((tiles, CIRCUIT_BOARD), (grid, CIRCUIT_BOARD), (CIRCUIT_BOARD, base)):
        assert collide(upper.translate((0, 0, -0.02)), lower)
    assert collide(grid.translate((0.15, 0, 0)), base)


def test_the_base_leaves_twelve_millimetres_under_the_circuit_board_but_by_its_edge_and_holes():
    components = prism(rectangle(89.6, 89.6) - fourfold(disc(8, 24)), -13.6, -1.6)
    assert not collide(module.base(), components)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_bases_lock_together_whichever_way_round(degrees):
    base = module.base()
    neighbour = base.rotate((0, 0, degrees)).translate((96, 0, 0))
    assert not any(collide(base, neighbour.translate((0, 0, lift))) for lift in (0, 2, 10))
    assert collide(base, neighbour.translate((1, 0, 0)))


@pytest.mark.parametrize("size", [6, 8])
def test_the_rim_drops_over_the_bases_locks_to_them_and_closes_all_round(size):
    centres = [(2 * x, 2 * y, 0) for x, y in cell_centres(size // 2)]
    base = module.base()
    bases = union(base.translate(centre) for centre in centres)
    pieces = {piece: rim(piece) for piece in rim_pieces(size)}
    assert whole_rim(size).volume() == pytest.approx(sum(p.volume() for p in pieces.values()))
    assert not any(collide(bases, whole_rim(size).translate((0, 0, z))) for z in (0, 2, 10))
    assert collide(bases, pieces[RimPiece(size, Side.NEAR, 1)].translate((0, -1, 0)))
    inside = 24 * size
    ring = rectangle(2 * inside + 56, 2 * inside + 56) - rectangle(2 * inside + 1, 2 * inside + 1)
    assert (ring - whole_rim(size).slice(2)).offset(-0.15).is_empty()
    assert (whole_rim(size).slice(2) ^ rectangle(2 * inside, 2 * inside)).is_empty()


@pytest.mark.parametrize(("size", "side"), list(product((6, 8), Side)))
def test_each_column_and_row_is_named_in_print_and_braille_for_whoever_sits_there(size, side):
    degrees = {Side.NEAR: 0, Side.LEFT: 90, Side.FAR: 180, Side.RIGHT: 270}[side]
    tops, dots = print_and_braille(size)
    for index in range(size):
        along, out = 48 * index + 24 - 24 * size, 24 * size + 19
        x, y, label = {
            Side.NEAR: (along, -out, "abcdefgh"[index]),
            Side.FAR: (along, out, "abcdefgh"[index]),
            Side.LEFT: (-out, along, str(index + 1)),
            Side.RIGHT: (out, along, str(index + 1)),
        }[side]
        nearby = rectangle(48, 48, x, y)
        print_, braille_ = ((s ^ nearby).translate((-x, -y)).rotate(degrees) for s in (tops, dots))
        letter = (print_ ^ window(-20, -9, 0, 9)).translate((8, 0))
        wanted = lettering(label.upper(), 12)
        assert (letter - wanted).area() + (wanted - letter).area() < 0.1
        cells = [LETTERS[label]] if label in LETTERS else ["3456", LETTERS["abcdefgh"[index]]]
        assert read_braille(braille_.translate((-9, 0)), len(cells)) == cells


def read_braille(shape, length):
    places = list(enumerate(product((-1.17, 1.17), (2.34, 0, -2.34)), 1))
    return [
        "".join(
            str(dot)
            for dot, (x, y) in places
            if (shape ^ disc(0.3, x + 6.2 * (cell - (length - 1) / 2), y)).area() > 0.05
        )
        for cell in range(length)
    ]


def test_braille_dots_have_the_standard_size():
    dots = braille("c")
    assert dots.bounding_box()[5] == pytest.approx(0.48)
    assert islands(dots.slice(-0.01)) == [(-1.89, 1.62, -0.45, 3.06), (0.45, 1.62, 1.89, 3.06)]


def test_only_a1_and_the_corner_of_the_quads_area_have_a_mark():
    dome, ring = islands(whole_rim(6).slice(4.5))
    assert max(dome) < -144
    assert min(ring) > 144
    [dome] = islands(whole_rim(8).slice(4.5))
    assert max(dome) < -192


def test_the_corner_post_stands_between_four_grids_clear_of_the_tiles():
    post = module.corner_post()
    grids = union(module.grid().translate((2 * x, 2 * y, 0)) for x, y in cell_centres(2))
    assert not collide(post, grids)
    assert collide(post.translate((0.3, 0, 0)), grids)
    assert not collide(post, TILE.translate((23.5, 23.5, 0)))
    assert post.bounding_box()[5] > physical.TILE_HEIGHT_MM + 2


def test_a_corner_post_is_named_after_the_tiles_of_each_game_that_stays_within_6x6(monkeypatch):
    def posts(size):
        parts = kit.board_parts(BoardShape(HALL, size))
        return [part.name for part in parts if part.name.endswith("corner-post")]

    def refuse(setup):
        raise BadInput("only for the small board")

    assert (posts(6), posts(8)) == ([], ["quads-corner-post"])
    quads = GAMES["quads"]
    others = [GAMES["connect4"], replace(quads, name="squares"), replace(quads, start=refuse)]
    monkeypatch.setattr(kit, "GAMES", {game.name: game for game in others})
    assert posts(8) == ["squares-corner-post"]


@pytest.mark.parametrize("model", [pad, reader_pad])
def test_a_pad_holds_each_sensing_element_where_a_module_has_it(model):
    solid = model()
    for quarters, (x, y) in enumerate(physical.SPOTS_MM):
        # The element is 0.5 mm behind the marked face, which is up.
        package = prism(rectangle(4, 3.15).rotate(90 * quarters), -3.52, -2).translate((x, y, 0))
        legs = prism(rectangle(3, 14, 0, 7).rotate(-90 * quarters), -2.95, -2.55)
        assert not collide(solid, package + legs.translate((x, y, 0)))
        for push in ((0.2, 0, 0), (-0.2, 0, 0), (0, 0.2, 0), (0, -0.2, 0), (0, 0, 0.02)):
            assert collide(solid, package.translate(push))


def test_each_seat_of_a_pad_is_named_so_that_it_reads_rightly_from_below():
    from_below = reader_pad().rotate((0, 180, 0)).slice(6.9)
    for name, x, y in (("NW", 1, 1), ("NE", -1, 1), ("SE", -1, -1), ("SW", 1, -1)):
        engraved = rectangle(11, 8) - from_below.translate((-14.7 * x, -14.7 * y))
        wanted = lettering(name, 4)
        assert (engraved - wanted).area() + (wanted - engraved).area() < 0.1


def test_the_readers_board_lies_in_its_bay_where_wires_and_a_plug_reach_it():
    solid = reader_pad()
    board = prism(rectangle(18, 23.5, 0, 50.25), -5, -2)
    socket = prism(rectangle(9, 7.5, 0, 59.5), -2, 1.2)
    plug = prism(rectangle(13, 20, 0, 73.3), -4, 3)
    wires = prism(rectangle(4, 14, 0, 30), -7, -4.6)
    assert not collide(solid, board + socket + plug + wires)
    assert all(collide(solid, board.translate(push)) for push in ((0, 0.1, 0), (0, 0, -0.1)))


@pytest.mark.parametrize("model", [pad, lambda: boxes.tub(boxes.MENU_BOX)], ids=["pad", "menu"])
def test_the_pad_and_the_menu_box_hook_to_the_outside_of_the_rim(model):
    solid = on_bed(model())
    far = solid.slice(8).bounds()[3]
    hooked = solid.translate((0, -174 - far, module.TABLE_MM))
    assert not collide(hooked, whole_rim(6))
    assert collide(hooked.translate((0, -1, 0)), whole_rim(6))


@pytest.mark.parametrize("box", [boxes.SEAT_BOX, boxes.MENU_BOX], ids=lambda box: box.name)
def test_each_cap_rests_on_its_switch_moves_freely_and_cannot_be_pulled_out(box):
    tub, lid = boxes.tub(box), boxes.lid(box, "en")
    assert not collide(tub, lid)
    for key, (x, y) in box.buttons.items():
        body = prism(rectangle(12, 12), 0, 3.5) + prism(rectangle(3.8, 3.8), 0, 7.3)
        legs = prism(rectangle(13, 6) - rectangle(12, 12), -3.5, 1)
        pips = prism(disc(1.6, 0, 4.5) + disc(1.6, 0, -4.5), -1.6, 0)
        switch = (body + legs + pips).translate((x, y, boxes.SWITCH_SEAT_MM))
        cap = boxes.cap(key).translate((x, y, 0))
        assert not collide(switch, tub + lid + cap)
        assert collide(switch.translate((0, 0, -0.05)), tub)
        assert collide(cap.translate((0, 0, -0.05)), switch)
        assert not any(collide(cap.translate((0, 0, z)), tub + lid) for z in (0, -1))
        assert collide(cap.translate((0, 0, 0.5)), lid)


def test_the_motor_fits_under_the_lid_and_no_two_buttons_feel_alike():
    lid = boxes.lid(boxes.SEAT_BOX, "en")
    motor = prism(disc(10, *boxes.SEAT_BOX.motor), -1, 2).translate((0, 0, lid.bounding_box()[2]))
    assert not collide(lid + boxes.tub(boxes.SEAT_BOX), motor)
    assert collide(lid, motor.translate((0, 0, 0.1)))
    tops = [boxes.cap(key).slice(21) for key in ("done", "ask", "menu")]
    assert all((a - b).area() + (b - a).area() > 75 for a, b in combinations(tops, 2))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", {"done": "145 135 1345 15", "ask": "1 234 13"}),
        ("fr", {"done": "1236 1 123 24 145 15 1235", "ask": "1 24 145 15"}),
    ],
)
def test_the_lid_names_its_buttons_in_braille_as_the_board_speaks_of_them(language, words):
    lid = boxes.lid(boxes.SEAT_BOX, language)
    dots = lid.slice(lid.bounding_box()[5] - 0.6)
    assert (dots - boxes.SEAT_BOX.outline.offset(-3)).is_empty()
    speech = files("tactiboard.output").joinpath("words", language, "table.po").read_text("utf-8")
    for key, (x, y) in boxes.SEAT_BOX.buttons.items():
        cells = words[key].split()
        assert read_braille(dots.translate((-x, 20 - y)), len(cells)) == cells
        assert f" {boxes.BUTTON_NAMES[language][key]} " in speech
