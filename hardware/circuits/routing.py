"""Lays the router's tracks on a KiCad board."""

import pcbnew

from circuits.design import GND, Design
from circuits.placement import from_kicad, to_kicad
from circuits.router import GRID, KEEP_OUT, LAYERS, VIA_DRILL, VIA_WIDTH, NoRoute, Pad, Router

COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
ATTEMPTS = 20
# Tracks keep this far from the centre of a mounting hole, clear of a screw's head.
SCREW_RADIUS_MM = 3.5
STITCH_PITCH_MM = 10


def route(board: pcbnew.BOARD, design: Design) -> None:
    router = _solve(design, [_pad(pad) for pad in board.GetPads()])
    for net, start, end, layer, width in router.tracks:
        track = pcbnew.PCB_TRACK(board)
        track.SetStart(to_kicad(start))
        track.SetEnd(to_kicad(end))
        track.SetLayer(COPPER[layer])
        track.SetWidth(pcbnew.FromMM(width))
        track.SetNet(board.FindNet(net))
        board.Add(track)
    for net, at in router.vias:
        via = pcbnew.PCB_VIA(board)
        via.SetPosition(to_kicad(at))
        via.SetWidth(pcbnew.FromMM(VIA_WIDTH))
        via.SetDrill(pcbnew.FromMM(VIA_DRILL))
        via.SetNet(board.FindNet(net))
        board.Add(via)
    # A single step can lie buried in the copper next to it, and KiCad calls that a loose end.
    board.BuildConnectivity()
    is_loose = board.GetConnectivity().TestTrackEndpointDangling
    steps = [t for t in board.GetTracks() if 0 < t.GetLength() < pcbnew.FromMM(2 * GRID)]
    # All are found first, since KiCad crashes if it is asked about a deleted track's neighbour.
    for track in list(filter(is_loose, steps)):
        board.Delete(track)


def _pad(pad: pcbnew.PAD) -> Pad:
    at = from_kicad(pad.GetPosition())
    if pad.GetAttribute() == pcbnew.PAD_ATTRIB_NPTH:
        return Pad(
            KEEP_OUT, at, (2 * SCREW_RADIUS_MM, 2 * SCREW_RADIUS_MM), SCREW_RADIUS_MM, LAYERS
        )
    box = pad.GetBoundingBox()
    size = (pcbnew.ToMM(box.GetWidth()), pcbnew.ToMM(box.GetHeight()))
    is_round = pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    layers = tuple(layer for layer in LAYERS if pad.IsOnLayer(COPPER[layer]))
    return Pad(pad.GetNetname() or KEEP_OUT, at, size, min(size) / 2 if is_round else 0, layers)


def _solve(design: Design, pads: list[Pad]) -> Router:
    """Wide and short nets go first. A net that finds no way goes first in the next attempt."""
    pads = sorted(pads)
    planes = sorted(set(design.planes.values()))

    def urgency(net: str) -> tuple[bool, float]:
        xs, ys = zip(*(pad.at for pad in pads if pad.net == net), strict=True)
        return net not in design.track_widths, max(xs) - min(xs) + max(ys) - min(ys)

    nets = dict.fromkeys(pad.net for pad in pads if pad.net not in (KEEP_OUT, *planes))
    order = sorted(nets, key=urgency)
    # Tiles rub on a module's top, so tracks stay underneath where they can. On the hub, each layer
    # has its own direction, so that tracks do not wall each other in.
    costs = ((3, 3), (1, 1)) if design.parts_underneath else ((1, 1.8), (1.8, 1))
    for _ in range(ATTEMPTS):
        router = Router(design.size, pads, design.track_widths, costs)
        for net in planes:
            router.drop_to_plane(net)
        try:
            for net in order:
                router.connect(net)
        except NoRoute as failure:
            print(f"{design.name}: {failure}; trying again")
            order.insert(0, order.pop(order.index(failure.net)))
        else:
            router.stitch(GND, STITCH_PITCH_MM)
            return router
    raise ValueError(f"{design.name} could not be routed; give the parts more room")
