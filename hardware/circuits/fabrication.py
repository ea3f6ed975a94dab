"""Saves and checks KiCad boards, and writes what a maker of circuit boards asks for."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pcbnew

from circuits.assembly import Assembly
from circuits.design import Point
from circuits.placement import from_kicad
from circuits.tables import as_csv

OTHER_LAYERS = ("F.Mask", "B.Mask", "F.Paste", "B.Paste", "F.SilkS", "B.SilkS", "Edge.Cuts")
DATED_COMMENT = re.compile(r"^(G04|;).*(CreationDate| date ).*\n", re.MULTILINE)


def save(board: pcbnew.BOARD, path: Path) -> None:
    """Saves without KiCad's identifiers, which make the file large and are made up on loading."""
    with TemporaryDirectory() as folder:
        draft = Path(folder, path.name)
        pcbnew.SaveBoard(str(draft), board)
        text = draft.read_text(encoding="utf-8")
    text = re.sub(r" ?\((tstamp|tedit) [-0-9a-fA-F]+\)", "", text)
    path.write_text(re.sub(r"\n *(?=\n)", "", text), encoding="utf-8")


def load(path: Path) -> pcbnew.BOARD:
    """The board with its planes poured. They are saved as outlines, to keep the file small."""
    with TemporaryDirectory() as folder:
        # KiCad leaves project files beside a board that it opens.
        board = pcbnew.LoadBoard(shutil.copy(path, folder))
    # Coarser curves than KiCad's own make the Gerber files much smaller.
    board.GetDesignSettings().m_MaxError = pcbnew.FromMM(0.03)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    return board


def differences(one: pcbnew.BOARD, two: pcbnew.BOARD) -> list[str]:
    """What two boards disagree on. Tracks and lettering are free, so can be tidied by hand."""
    return sorted({name for name, _ in _essentials(one) ^ _essentials(two)})


def _essentials(board: pcbnew.BOARD) -> set[tuple[str, object]]:
    outline = board.GetBoardEdgesBoundingBox()
    found: set[tuple[str, object]] = {("the outline", (*outline.GetOrigin(), *outline.GetEnd()))}
    found |= {("the planes", (zone.GetLayer(), zone.GetNetname())) for zone in board.Zones()}
    for part in board.GetFootprints():
        name = part.GetReference()
        found.add((name, (part.GetValue(), str(part.GetFPID().GetLibItemName()), part.GetLayer())))
        found |= {(name, (p.GetNumber(), p.GetNetname(), *p.GetPosition())) for p in part.Pads()}
    return found


def faults(board: pcbnew.BOARD) -> list[str]:
    """All that KiCad's design rule check reports: errors, warnings and unconnected pads."""
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.txt")
        pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
        return re.findall(r"^\[.*(?:\n .*)*", report.read_text(encoding="utf-8"), re.MULTILINE)


def write_gerber_zip(board: pcbnew.BOARD, path: Path) -> None:
    """The files carry no dates, so that a board that has not changed gives the same files."""
    with TemporaryDirectory() as folder, ZipFile(path, "w") as archive:
        _plot(board, Path(folder))
        for file in sorted(Path(folder).iterdir()):
            text = re.sub(DATED_COMMENT, "", file.read_text(encoding="utf-8"))
            archive.writestr(ZipInfo(file.name), text, ZIP_DEFLATED, compresslevel=9)


def _plot(board: pcbnew.BOARD, folder: Path) -> None:
    """Gerber and Excellon files, with their origin at the board's centre."""
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(str(folder))
    options.SetUseAuxOrigin(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetPlotFrameRef(False)
    options.SetExcludeEdgeLayer(True)
    options.SetPlotViaOnMaskLayer(False)
    options.SetDrillMarksType(pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    copper = [board.GetLayerName(layer) for layer in board.GetEnabledLayers().CuStack()]
    for name in (*copper, *OTHER_LAYERS):
        plotter.SetLayer(board.GetLayerID(name))
        plotter.OpenPlotfile(name, pcbnew.PLOT_FORMAT_GERBER, name)
        plotter.PlotLayer()
    plotter.ClosePlot()

    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), False)
    drills.CreateDrillandMapFilesSet(str(folder), True, False)


def positions(board: pcbnew.BOARD, assembly: Assembly) -> str:
    """Where each part of an assembly goes, as CSV."""
    footprints = (board.FindFootprintByReference(part.reference) for part in assembly.parts)
    rows = (
        (
            footprint.GetReference(),
            *(round(mm, 3) for mm in _middle(footprint)),
            "bottom" if footprint.IsFlipped() else "top",
            footprint.GetOrientationDegrees() % 360,
        )
        for footprint in footprints
    )
    return as_csv(("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), rows)


def _middle(footprint: pcbnew.FOOTPRINT) -> Point:
    """KiCad places a surface-mounted part by its middle, but a leaded one by its first pin."""
    if footprint.GetAttributes() & pcbnew.FP_SMD:
        return from_kicad(footprint.GetPosition())
    xs, ys = zip(*(from_kicad(pad.GetPosition()) for pad in footprint.Pads()), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
