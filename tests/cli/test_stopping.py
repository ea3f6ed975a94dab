import subprocess
import sys

# The signal comes as the first game is loaded, where a plug-in's own SystemExit is forgiven.
SIGNALLED_WHILE_LOADING = """
import signal
from tactiboard import cli
from tactiboard.games import registry
load = registry._load
registry._load = lambda entry: signal.raise_signal(signal.SIGTERM) or load(entry)
cli.main()
"""


def test_a_signal_to_stop_is_not_lost_while_the_program_starts():
    command = [sys.executable, "-c", SIGNALLED_WHILE_LOADING, "demo"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "", "")
