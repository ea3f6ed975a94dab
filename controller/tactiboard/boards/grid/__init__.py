"""Boards of other people's making, with one sensor under each cell or with none."""
