"""A board that prints the names of its taken cells at each change, such as `a1 c3`."""

from tactiboard.drivers import BadInput, Driver, SerialSettings


class NamedCellsSettings(SerialSettings):
    separator: str = ""  # Between two names, besides spaces.

    def check(self, size):
        if self.separator.isalnum():
            raise BadInput("{setting} cannot be a letter or a digit", setting="separator")


class NamedCells(Driver):
    Settings = NamedCellsSettings
    is_in_order = True
    sends_changes = True

    def __init__(self, settings, hardware):
        self.port = hardware.serial_port(settings.port, settings.baud)
        self.separator = settings.separator or " "
        self.line = b""
        size = hardware.size
        self.cells = [f"{file}{row + 1}" for row in range(size) for file in "abcdefghij"[:size]]

    def read(self):
        self.line += self.port.readline()
        if not self.line.endswith(b"\n"):
            return None
        text, self.line = self.line.decode("ascii", "replace").lower(), b""
        taken = set(text.replace(self.separator, " ").split())
        if not taken.issubset(self.cells):  # A greeting, or noise.
            return None
        return [int(cell in taken) for cell in self.cells]
