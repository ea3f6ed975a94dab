# Everything that these write is committed. "Needs" names Debian 12 packages, and `dev` is the
# project's extra.
#
# KiCad's Python module belongs to the system's Python, and the rest to the project's.
KICAD_PYTHON ?= /usr/bin/python3
PYTHON ?= ../.venv/bin/python
OUT ?= order
export PYTHONPATH := ../controller

.PHONY: gerbers boards texts schematics printing pictures

# The files to order with. It refuses a board that fails the design rule check, or whose parts and
# nets differ from its description. Needs kicad, kicad-footprints and kicad-symbols.
gerbers:
	$(KICAD_PYTHON) -m circuits.boards gerbers --out "$(OUT)"

# Both .kicad_pcb files, placed and routed afresh, so tracks that were tidied by hand are lost.
# Needs the same.
boards:
	$(KICAD_PYTHON) -m circuits.boards route

# Netlists, parts lists, totals, the power budget and WireViz files. Needs kicad-symbols and `dev`.
texts:
	$(PYTHON) -m circuits.texts .

# Needs kicad-symbols and `dev`.
schematics:
	$(PYTHON) -m circuits.schematics schematics

# Each printed file's hours and grams, found by slicing it. Needs prusa-slicer and `dev`.
printing:
	$(PYTHON) printing.py

# The pictures in the guides. Needs all of the above, and gerbv, graphviz and povray.
pictures: gerbers
	$(PYTHON) -m circuits.renders "$(OUT)" ../docs/images
	$(PYTHON) pictures.py
