"""The board that this Pico is wired to. `tactiboard firmware` writes it."""

KIND = "hall"
SIZE = 6
PAD = True  # On a presence board, a bit for each motor and for the buzzer instead.
PINS = None  # Only a presence board has pins of its own choosing.
