"""Finds the magnets of a printed tile, and reads them as the board would."""

import magpylib
import numpy as np

from support.meshes import islands, released, window
from tactiboard.boards import physical
from tactiboard.sensing.decode import decode
from tactiboard.sim.magnets import Magnet
from tactiboard.tools.parts import module
from tactiboard.tools.parts.pad import pad, reader_pad
from tactiboard.tools.parts.solids import disc, prism
from tactiboard.tools.parts.wells import tray

SENSORS = np.array([(x, y, -physical.SENSOR_DEPTH_MM) for x, y in physical.SPOTS_MM])
HOLDERS = {
    "grid": lambda: module.grid().translate((24, 24, 0)),
    "old grid": lambda: released("grid").rotate((180, 0, 0)).translate((24, 24, 3)),
    "pad": pad,
    "reader": reader_pad,
    "tray": tray,
}


def magnets_in(solid):
    """What a builder sets in a body: a magnet in each post, by the sign that is cut nearest."""
    posts = [box for box in islands(solid.slice(1.6)) if box[2] - box[0] > 6.1]
    engraved = (window(-17, -9.5, 17, 9.5) ^ solid.slice(0.8)) - solid.slice(1.4)
    marks = islands(engraved - disc(12)) + islands((engraved ^ disc(12)).hull())
    assert len(marks) == len(posts)
    signs = {((a + c) / 2, (b + d) / 2): 1 if d - b > 3 else -1 for a, b, c, d in marks}
    found = []
    for left, near, right, far in posts:
        x, y = round((left + right) / 2, 2), round((near + far) / 2, 2)
        floor = (prism(disc(3, x, y), 0.1, 11) - solid).bounding_box()[2]
        nearest = min(signs, key=lambda at: np.hypot(at[0] - x, at[1] - y))
        found.append(Magnet(x, y, round(floor, 2), signs[nearest]))
    return sorted(found)


def read(magnets, lift):
    """By magpylib's fields, and not by the product's own model of them."""
    fields = sum(
        magpylib.magnet.Cylinder(
            polarization=(0, 0, 1190 * sign), dimension=(3, 2), position=(x, y, floor + 1 + lift)
        ).getB(SENSORS)[:, 2]
        for x, y, floor, sign in magnets
    )
    return decode(fields.tolist())
