"""Turns a face's artwork into solids on height 0, with no edge that could hurt a finger."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import cos, radians, sin

from tactiboard.games.artwork import letter_ink
from tactiboard.games.relief import RELIEF_MM, Letter, Outline, Patch, Relief
from tactiboard.tools.parts.lettering import lettering
from tactiboard.tools.parts.solids import Shape, Solid, disc, loft, prism, union


def _knob(radius: float, height: float) -> Solid:
    """A cylinder whose top is half a ball. It has few sides, since a face may bear hundreds."""
    rings = [(cos(radians(degrees)), sin(radians(degrees))) for degrees in (0, 35, 70)]
    rise = min(radius, height)
    return loft(
        (disc(2 * radius, sides=12), 0),
        *(
            (disc(2 * radius * out, sides=12), height - rise + rise * up / rings[-1][1])
            for out, up in rings
        ),
    )


def rounded_ridges(shape: Shape, height: float = RELIEF_MM) -> Solid:
    """The shape raised to this height, with its corners and top edges rounded."""
    return union(_rounded_ridge(piece, height) for piece in shape.decompose())


def _rounded_ridge(shape: Shape, height: float) -> Solid:
    # The edge is made by sweeping a knob round the inside of the outline. That would leave out
    # any line thinner than the knob, so try a smaller one, and failing that keep sharp edges.
    for radius in (0.5, 0.25):
        inside = shape.offset(-radius).simplify(0.02)
        if inside.offset(radius).area() > 0.9 * shape.area():
            knob = _knob(radius, height)
            edges = (ends for line in inside.to_polygons() for ends in pairwise([*line, line[0]]))
            sweeps = (Solid.batch_hull([knob.translate((*at, 0)) for at in ends]) for ends in edges)
            return union(sweeps) + prism(inside, 0, height)
    return prism(shape, 0, height)


def _stud(outline: Outline, within: Shape) -> Solid:
    left, near, right, far = Shape.even_odd([outline]).bounds()
    x, y, width = (left + right) / 2, (near + far) / 2, right - left
    if not (disc(width, x, y) - within).is_empty():
        return Solid()
    return _knob(width / 2, RELIEF_MM).translate((x, y, 0))


def _whole_letter(letter: Letter, within: Shape) -> Shape:
    """Moves a letter towards the tile's centre until it fits. Cut short, an E feels like an F."""
    shape, (x, y) = lettering(letter.text, 9), letter.centre
    places = (shape.translate((x * step / 40, y * step / 40)) for step in range(40, 0, -1))
    return next((placed for placed in places if (placed - within).is_empty()), shape ^ within)


@cache
def _raised(mark: Patch | Letter, within: Shape) -> Solid:
    if isinstance(mark, Letter):
        return rounded_ridges(_whole_letter(mark, within))
    shape = Shape.even_odd(mark.outlines) ^ within
    if not mark.studs:
        return rounded_ridges(shape)
    studs = union(_stud(outline, shape) for outline in mark.studs)
    return rounded_ridges(shape, RELIEF_MM / 2) + studs


def relief_by_ink(relief: Relief, within: Shape) -> dict[str, Solid]:
    """A solid for each colour. The part of a patch that is outside `within` is left off."""
    solids = defaultdict(list)
    for patch in relief.patches:
        solids[patch.ink].append(_raised(patch, within))
    for letter in relief.letters:
        solids[letter_ink(relief)].append(_raised(letter, within))
    return {ink: union(parts) for ink, parts in solids.items()}
