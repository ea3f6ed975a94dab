"""Measures printed parts as a slicer gets them."""

import gzip
import io
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Mesh

from tactiboard.boards.kinds import HALL
from tactiboard.games.artwork import relief
from tactiboard.model.notation import Face
from tactiboard.tools.parts.magnets import pockets
from tactiboard.tools.parts.solids import Shape, Solid, union
from tactiboard.tools.parts.tile import body, lid_by_ink


def loaded(stl):
    return trimesh.load_mesh(io.BytesIO(stl), file_type="stl")


def from_stl(stl):
    mesh = loaded(stl)
    return Solid(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))


def released(name):
    """A part as the first release wrote it. Builders have such parts."""
    path = Path(__file__).parents[1] / "tools" / "parts" / "released" / f"{name}.stl.gz"
    return from_stl(gzip.decompress(path.read_bytes()))


def lid_inks(game, face, code=(2, 2, 1, 0)):
    return lid_by_ink(1, pockets(code, HALL), relief(game, Face.parse(face)))


def closed_tile(game, face, code=(2, 2, 1, 0)):
    return union([body(1, pockets(code, HALL)), *lid_inks(game, face, code).values()])


def collide(one, other):
    return (one ^ other).volume() > 0.001


def islands(shape):
    """The bounds of each separate piece of a flat shape, from left to right."""
    return sorted(tuple(np.round(piece.bounds(), 2).tolist()) for piece in shape.decompose())


def window(left, near, right, far):
    return Shape.square((right - left, far - near)).translate((left, near))


def needs_supports(mesh):
    """Whether it leans out by more than 45° anywhere, other than as a bridge of up to 11 mm."""
    down = (mesh.face_normals[:, 2] < -0.72) & (mesh.triangles[:, :, 2].max(axis=1) > 0.001)
    down &= mesh.area_faces > 0.001
    if (mesh.face_normals[down, 2] > -0.999).any():
        return True
    ceilings = Shape.non_zero(list(np.array(mesh.triangles[down][:, :, :2])))
    return not ceilings.offset(-5.5).is_empty()
