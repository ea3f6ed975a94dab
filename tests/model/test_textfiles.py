import io
import os

import pytest

from tactiboard.boards.kinds import BoardShape
from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import read_text, stream_lines
from tactiboard.storage.calibration import read_calibration
from tactiboard.storage.settings import read_settings

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def streamed(data):
    return "".join(line for _, line in stream_lines(io.BufferedReader(io.BytesIO(data)), "it"))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["ask 1\n", "# œuf ÀÉÈ\nmenu\n", "été;;;;\n" + "LPPP;2,0;1;-2;0\n" * 999]
)
def test_short_or_noisy_text_is_read_as_it_was_written(tmp_path, text, encoding):
    (path := tmp_path / "file").write_text(text, encoding)
    assert read_text(path) == streamed(path.read_bytes()) == text


@pytest.mark.parametrize("text", ["a\u200b = 1\n", "# 李雷 😀\n"])
def test_valid_utf8_is_never_taken_for_anything_else(tmp_path, text):
    (path := tmp_path / "file").write_text(text, "utf-8")
    assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(12))
def test_a_character_across_the_end_of_the_first_read_changes_nothing(shift, encoding):
    text = "#" * shift + "€😀é #\n" * 9000
    assert streamed(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_a_line_from_a_live_pipe_is_given_before_the_next_is_written(encoding):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb", buffering=0) as typed:
        lines = stream_lines(pipe, "the input")
        for number, line in enumerate(["# déjà vu\n", "done 1\n", "# à toi\n"], 1):
            typed.write(line.encode(encoding))
            assert next(lines) == (number, line)


def test_a_picture_is_no_text(tmp_path):
    (path := tmp_path / "file").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(BadInput, match="not a text file"):
        read_text(path)


@pytest.mark.parametrize("depth", [50, 300, 480, 900, 980, 20_000])
def test_nesting_of_any_depth_is_bad_input(tmp_path, command, depth):
    path, nested = tmp_path / "file", "[" * depth + "]" * depth
    for text in (f"board.size = {nested}", f"a = [\nb = {nested}"):
        path.write_text(text)
        with pytest.raises(BadInput):
            read_settings(path)
    path.write_text(f'{{"calibration":2,"zero":{nested}}}')
    with pytest.raises(BadInput):
        read_calibration(path, BoardShape())
    path.write_text(f'{{"recording":{nested}}}')
    assert "line 1" in command("replay", path).refusal()
