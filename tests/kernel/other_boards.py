"""Other people's boards on a faked Pi, wired as their makers describe them.

Nothing here comes from a driver or from the example settings. A board's `show` sets what one cell
holds: 0 for nothing, and 1 or -1 for a magnet with one pole down or the other.
"""

from kernel.memory import ADS1015, GROUND, MCP23017, NOTHING, TCA9548A, Chain, Contact, I2cChip
from kernel.pi import Pi
from kernel.wiring import Wiring
from support.pico_cable import Usb

CELLS = [column + row for row in "12345678" for column in "abcdefgh"]
OPEN, CLOSED = 4095, 0
PULLED_UP_AT_POWER_ON = 0x1FF  # GPIO 0 to 8.


class OtherBoard:
    """By default, each cell has a switch that pulls the input of the same number low."""

    size = 8

    def __init__(self, library, folder, *, virtual_time=True, controls=None):
        """`controls` is a wiring of motors and buttons, which these makers' boards do not have."""
        self.pi = Pi(library, folder, controls or Wiring(), virtual_time=virtual_time)
        self.machine = self.pi.machine
        self.machine.helpers_keep_time = virtual_time
        self.machine.pull_ups = PULLED_UP_AT_POWER_ON
        (folder / "dev/i2c-1").touch()
        self.wire()
        for cell in range(self.size**2):
            self.show(cell, 0)

    def wire(self):
        pass

    def show(self, cell, pole):
        self.machine.counts[cell] = CLOSED if pole else OPEN

    def unplug(self):
        self.machine.unplugged = True
        self.brown_out()

    def plug_in(self):
        self.machine.unplugged = False

    def brown_out(self):
        for chip in self.machine.i2c_chips:
            chip.is_powered = False

    def wire_multiplexers(self, select_pins):
        for number, channel in enumerate(self.machine.channels[0][:4]):
            channel.select_pins[:] = select_pins
            channel.sensors[:] = range(16 * number, 16 * number + 16)


class HighMatrix(OtherBoard):
    """rnab/chessboard."""

    rows, columns = (14, 15, 18, 23, 24, 25, 1, 7), (27, 22, 10, 9, 11, 5, 6, 13)
    lifts = True

    def wire(self):
        for device in (self.pi.folder / "dev").glob("spidev*"):
            device.unlink()

    def show(self, cell, pole):
        column, row = divmod(cell, 8)
        self.machine.contacts[len(self.pi.contacts) + cell] = Contact(
            self.columns[column], self.rows[row], bool(pole), self.lifts
        )


class LowMatrix(HighMatrix):
    lifts = False


class DirectPins(OtherBoard):
    size = 3

    def show(self, cell, pole):
        self.machine.contacts[cell] = Contact(17 + cell, GROUND, bool(pole))


class Expanders(OtherBoard):
    """WouterSchols/SmartChessboard."""

    def wire(self):
        self.machine.i2c_chips[0] = I2cChip(TCA9548A, 0x71, NOTHING)
        for channel in range(4):
            self.machine.i2c_chips[1 + channel] = I2cChip(MCP23017, 0x20, channel, 16 * channel)

    def show(self, cell, pole):
        super().show(cell ^ 7 if cell // 8 % 2 else cell, pole)


class ExpandersLeftInBanks(OtherBoard):
    """On the bus itself, as another program has left them: inverted outputs, in two banks."""

    def wire(self):
        for number in range(4):
            registers = (0, 0xFFFF, 0, 0, 0, 0xA0A0)
            chip = I2cChip(MCP23017, 0x24 + number, NOTHING, 16 * number, True, 0, 0, registers)
            self.machine.i2c_chips[number] = chip


class ShiftRegisters(OtherBoard):
    def wire(self):
        self.machine.chain = Chain(load=17, clock=27, data=22, length=64)


class DigitalMultiplexers(OtherBoard):
    def wire(self):
        self.wire_multiplexers([5, 6, 13, 19])
        self.machine.multiplexers = 4
        self.machine.common_pins[:4] = [17, 27, 22, 23]


class HallOnAds1015(OtherBoard):
    """swift502/MagChess. An SS49E rests near half its supply, and no two are alike."""

    def wire(self):
        self.wire_multiplexers([21, 20, 16, 12])
        self.machine.i2c_chips[0] = I2cChip(ADS1015, 0x48, NOTHING)
        self.machine.noise_counts = 5

    def show(self, cell, pole):
        self.machine.counts[cell] = 1950 + cell * 37 % 200 + pole * (350 + cell * 53 % 150)


class HallOnMcp3008(HallOnAds1015):
    def wire(self):
        self.wire_multiplexers([21, 20, 16, 12])
        self.machine.converter_fitted[0], self.machine.converter_bits = True, 10


class LiBoard(OtherBoard):
    """LiBoard/Python. It sends only changes, and its board once it has been reset."""

    def wire(self):
        self.taken, self.cable = 0, None
        self.port = self.pi.folder / "ttyACM0"
        self.plug_in()

    def show(self, cell, pole):
        before, self.taken = self.taken, self.taken & ~(1 << cell) | bool(pole) << cell
        if self.taken != before and self.cable.plugged_in:
            self.cable.to_host(self.report())

    def report(self):
        return self.taken.to_bytes(8, "big")

    def unplug(self):
        self.cable.pull()

    def plug_in(self):
        self.cable = Usb(self.pi.folder).plug_in(name=self.port)
        if self.pi.running:
            self.pi.wait(2000)  # Its boot loader.
            self.cable.to_host(self.report())


class PrintedRows(LiBoard):
    """UnsignedArduino/Chessboard, which is wired a quarter turn round."""

    def report(self):
        rows = ("".join(str(self.taken >> 8 * y + x & 1) for y in range(8)) for x in range(8))
        return "\r\n".join(["Board state:", *rows, ""]).encode()


class NamedCells(LiBoard):
    """The board of the example driver."""

    def report(self):
        names = [name for cell, name in enumerate(CELLS) if self.taken >> cell & 1]
        return f"{','.join(names).upper()}\r\n".encode()
