"""Controls that need no soldering: the terminal's keyboard, keypads and gamepads."""
