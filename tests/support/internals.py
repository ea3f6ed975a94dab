"""What `tactiboard.testing` does not offer. Tests reach inside a table only through here."""


def running(table):
    """The loop behind a fixture's table, to which speech and the console attach themselves."""
    return table._table


def submit(table, command, then_s=0.1):
    """Hands the table a command as the console or the room does, and lets it answer."""
    running(table).submit(command)
    table.wait(then_s)


def match_of(table):
    return running(table).controller.match


def perform(table, *gestures):
    """Each is a line of a script."""
    for gesture in gestures:
        table._gestures.perform(gesture)


def hands_of(table):
    return table._hands


def has_lost_its_line(serial_board):
    return serial_board._line is None
