"""The field of a tile's magnets.

A uniformly magnetised disc acts as two sheets of magnetic charge, one on each flat side. Each sheet
is stood in for by a ring of point charges, which is good to a few percent where the sensors are.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactiboard.boards import physical

Floats = NDArray[np.float64]

_RADIUS_MM = physical.MAGNET_DIAMETER_MM / 2
_ANGLES = np.arange(4) * np.pi / 2
# A ring of this radius has the same second moment as the disc.
_RING_MM = (
    _RADIUS_MM / np.sqrt(2) * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES])
)
_CHARGE = 1000 * physical.MAGNET_REMANENCE_T * _RADIUS_MM**2 / (4 * len(_ANGLES))


class Magnet(NamedTuple):
    """One magnet of a tile: the centre of its lower side, from the centre of the tile's base."""

    x_mm: float
    y_mm: float
    z_mm: float
    strength: float  # 1 is nominal with the north pole up.


class Pose(NamedTuple):
    """How far a tile is from lying seated."""

    lift_mm: float = 0.0
    right_mm: float = 0.0
    away_mm: float = 0.0
    tilt_degrees: float = 0.0  # About its left edge, which stays down.


def field_mt(magnets: list[Magnet], pose: Pose, points_mm: Floats) -> Floats:
    """The upward field at points measured from the centre of the tile's cell."""
    table = np.array(magnets)
    south = (table[:, None, :3] + _RING_MM).reshape(-1, 3)
    places = np.concatenate([south, south + np.array([0, 0, physical.MAGNET_HEIGHT_MM])])
    north_charges = np.repeat(table[:, 3], len(_ANGLES)) * _CHARGE
    charges = np.concatenate([-north_charges, north_charges])

    tilt = np.radians(pose.tilt_degrees)
    rotation = np.array(
        [[np.cos(tilt), 0, np.sin(tilt)], [0, 1, 0], [-np.sin(tilt), 0, np.cos(tilt)]]
    )
    hinge = np.array([-physical.TILE_WIDTH_MM / 2, 0, 0])
    places = (places - hinge) @ rotation + hinge + (pose.right_mm, pose.away_mm, pose.lift_mm)

    offsets = points_mm[:, None, :] - places
    field: Floats = (offsets[..., 2] / (offsets**2).sum(axis=2) ** 1.5) @ charges
    return field
