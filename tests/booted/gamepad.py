"""A gamepad made with uinput, run in the booted machine: `gamepad.py SOCKET`.

Each line that is written to /run/padSOCKET is `KEY NAME VALUE`, `ABS NAME VALUE` or `unplug`. What
the kernel asks of its motor goes to /run/padSOCKET.log.
"""

import os
import select
import sys
import time

from evdev import AbsInfo, UInput, ecodes

socket = sys.argv[1]
hat = AbsInfo(0, -1, 1, 0, 0, 0)
offers = {
    ecodes.EV_KEY: range(ecodes.BTN_SOUTH, ecodes.BTN_MODE),
    ecodes.EV_ABS: [(ecodes.ABS_HAT0X, hat), (ecodes.ABS_HAT0Y, hat)],
    ecodes.EV_FF: [ecodes.FF_RUMBLE],
}


def serve_the_motor(pad, log):
    for event in pad.read():
        if event.type == ecodes.EV_FF:
            print("play", event.value, round(1000 * event.timestamp()), file=log)
        elif (event.type, event.code) == (ecodes.EV_UINPUT, ecodes.UI_FF_UPLOAD):
            upload = pad.begin_upload(event.value)
            print("upload", upload.effect.type, upload.effect.ff_replay.length, file=log)
            upload.retval = 0
            pad.end_upload(upload)
        elif (event.type, event.code) == (ecodes.EV_UINPUT, ecodes.UI_FF_ERASE):
            erase = pad.begin_erase(event.value)
            print("erase", 0, 0, file=log)
            erase.retval = 0
            pad.end_erase(erase)


def obey(pad, lines):
    for line in lines:
        if line == "unplug":
            return False
        kind, name, value = line.split()
        pad.write(ecodes.ecodes[f"EV_{kind}"], ecodes.ecodes[name], int(value))
        pad.syn()
        time.sleep(0.05)
    return True


orders = os.open(f"/run/pad{socket}", os.O_RDWR)
with (
    open(f"/run/pad{socket}.log", "w", buffering=1) as log,  # noqa: PTH123
    UInput(offers, "Gamepad", 0x45E, 0x28E, phys=f"usb-test-{socket}/input0") as pad,
):
    while True:
        ready = select.select([orders, pad.fd], [], [])[0]
        if pad.fd in ready:
            serve_the_motor(pad, log)
        if orders in ready and not obey(pad, os.read(orders, 4096).decode().splitlines()):
            break
