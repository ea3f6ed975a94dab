"""What MicroPython runs when the Pico starts."""

import machine
import micropython

RESTART_AFTER_MS = 5000

# A byte 3 on the line would be Ctrl-C, and both packets and noise hold such bytes.
micropython.kbd_intr(-1)
try:
    from tactiboard_pico import loop

    loop.run()
finally:
    # Restart after a crash, or after noise that was mistaken for mpremote. The real mpremote
    # begins with a soft reset, which cancels the timer.
    restart = machine.Timer(
        mode=machine.Timer.ONE_SHOT, period=RESTART_AFTER_MS, callback=lambda _: machine.reset()
    )
