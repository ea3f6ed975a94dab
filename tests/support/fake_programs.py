import os


def fake_program(folder, name, script):
    """Writes a shell script that stands in for a system program.

    It takes the place of an earlier one in a single step, since another thread may be starting
    that one just now, and Linux lets nobody write to a file while it is being started.
    """
    folder.mkdir(exist_ok=True)
    draft = folder / f"{name}.draft"
    draft.write_text(f"#!/bin/sh\n{script}\n")
    draft.chmod(0o755)
    return draft.replace(folder / name)


def fake_on_path(monkeypatch, folder, name, script):
    """Writes one, and has it found before the real program."""
    fake_program(folder, name, script)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
