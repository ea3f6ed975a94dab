"""The dovetails that join the pieces of the board where they stand on the table."""

from tactiboard.boards.physical import CELL_PITCH_MM
from tactiboard.tools.parts.solids import FIT_MM, Solid, disc, grown, loft, polygon, prism

MODULE_MM = 2 * CELL_PITCH_MM
FLOOR_MM = 3.0

# An edge along the x axis has a tab on one side of its middle and a socket on the other, so that
# any edge mates with any other.
_FROM_MIDDLE_MM = 24.0
_DOVETAIL = polygon((-3.5, 1), (-6.5, -6), (6.5, -6), (3.5, 1))
TAB = _DOVETAIL.translate((_FROM_MIDDLE_MM, 0))
SOCKET = grown(TAB, FIT_MM).rotate(180)


def roofed_socket() -> Solid:
    """`SOCKET` in a tall piece that stands on height 0. A steep roof needs no support."""
    eaves = FLOOR_MM + FIT_MM
    apex = disc(1, -_FROM_MIDDLE_MM, -0.6)
    return prism(SOCKET, -1, eaves) + loft(
        (SOCKET, eaves - 0.1), (SOCKET, eaves), (apex, eaves + 9.5)
    )


def docking_tabs(depth: float) -> Solid:
    """Tabs on the far edge of a box of this depth, which hook it to the outside of the rim."""
    tabs = (TAB + TAB.mirror((1, 0))).rotate(180)
    return prism(tabs.translate((0, depth / 2)), 0, FLOOR_MM)
