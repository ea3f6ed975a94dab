"""Typing: moves, cells and tiles from a keypad, and a gamepad's cursor."""
