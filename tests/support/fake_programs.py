import os


def fake_program(folder, name, script):
    """Writes a shell script that stands in for a system program."""
    folder.mkdir(exist_ok=True)
    path = folder / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def fake_on_path(monkeypatch, folder, name, script):
    """Writes one, and has it found before the real program."""
    fake_program(folder, name, script)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
