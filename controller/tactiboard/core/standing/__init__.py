"""Where a player stands: their name, their record against the computer, and their next level."""
