"""Reads TOML as people type it, and says on which line it goes wrong.

tomllib parses and msgspec converts. The rest is here because neither they nor tomlkit know the
line of a key, and msgspec's errors hide which of the `[patterns.NAME]` sections is meant.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tactiboard.model.errors import BadInput, unknown
from tactiboard.model.textfiles import read_text
from tactiboard.model.texts import Text

T = TypeVar("T")

# Word processors curl quotes and put in spaces that do not break.
_CURLED_STRING = re.compile(r"""(?<=[=\[,])(\s*)[“”‘’«]\s*([^“”‘’»"'\n]*?)\s*[“”‘’»]""")
_ODD_SPACES = str.maketrans(dict.fromkeys("\u00a0\u202f\u2009\u3000", " ") | {"\u200b": ""})
_TRUTH = re.compile(r"^([^=#\n]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_MOST_DOTS = 20  # In one key. The time that tomllib takes grows with their square.
_BACKSLASH = Text("text with a backslash needs single quotes")
_NEEDS: dict[type[inspect.Type], str] = {
    inspect.IntType: Text("a whole number"),
    inspect.FloatType: Text("a number"),
    inspect.BoolType: Text("true or false"),
    inspect.StrType: Text("text in quotes"),
    inspect.VarTupleType: Text("a list in brackets"),
    inspect.ListType: Text("a list in brackets"),
    inspect.StructType: Text("a section"),
    inspect.DictType: Text("a section"),
}


class TomlFile:
    """A file that a person wrote. Names may be in either case, with hyphens or underscores."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """A `text` stands in for what the file holds."""
        self.path = path
        text = (read_text(path) if text is None else text).translate(_ODD_SPACES)
        text = _TRUTH.sub(lambda found: found[1] + found[2].lower(), text)
        self._lines = text.split("\n")
        for number, line in enumerate(self._lines, 1):
            if line.partition("#")[0].partition("=")[0].count(".") > _MOST_DOTS:
                raise self._at(number, Text("nested more than {most} deep", most=_MOST_DOTS))

    def decode(self, layout: type[T]) -> T:
        self._layout = inspect.type_info(layout)
        try:
            return msgspec.convert(self._checked(self._parse(), self._layout, ()), layout)
        except RecursionError:
            raise self._at(None, Text("brackets nested too deep")) from None
        except msgspec.ValidationError as error:  # A plug-in's setting may be of any type.
            cause, _, path = str(error).partition(" - at `$.")
            keys = tuple(re.findall(r"[a-z_]\w*", path))
            named = Text("{where}: {cause}", where=".".join(keys[1:] or keys), cause=cause)
            raise self._at(self._line_of(keys), named) from None

    def peek(self, *keys: str) -> object:
        """A value that decides the layout, unchecked. None if the file does not give it."""
        try:
            value: object = tomllib.loads("\n".join(map(_uncurled, self._lines)))
        except (ValueError, RecursionError):  # `decode` says what is wrong.
            return None
        for key in keys:
            section = value if isinstance(value, dict) else {}
            value = next((each for name, each in section.items() if _plain(name) == key), None)
        return value.strip() if isinstance(value, str) else value

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(map(_uncurled, self._lines)))
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    @contextmanager
    def blaming(self, *keys: str) -> Iterator[None]:
        """Adds the file, and the line of this section or setting, to a BadInput raised inside."""
        try:
            yield
        except BadInput as error:
            raise self._at(self._line_of(keys), error) from None

    def _at(self, line: int | None, cause: object) -> BadInput:
        if line:
            return BadInput(
                "{path}, line {number}: {cause}", path=self.path, number=line, cause=cause
            )
        return BadInput("{path}: {cause}", path=self.path, cause=cause)

    def _checked(self, value: Any, wanted: inspect.Type, keys: tuple[str, ...]) -> Any:
        if isinstance(value, dict) and isinstance(wanted, inspect.StructType | inspect.DictType):
            return self._section(value, wanted, keys)
        if isinstance(value, list) and isinstance(wanted, inspect.VarTupleType | inspect.ListType):
            return [self._checked(each, _bare(wanted.item_type), keys) for each in value]
        with self.blaming(*keys):
            return _value(value, wanted, keys[-1])

    def _section(
        self,
        given: dict[str, Any],
        wanted: inspect.StructType | inspect.DictType,
        at: tuple[str, ...],
    ) -> dict[str, Any]:
        section: dict[str, Any] = {}
        for written, value in given.items():
            key = _plain(written)
            with self.blaming(*at, key):
                if key in section:
                    raise BadInput("{name} is given twice", name=written)
                if not (kind := _field(wanted, key)):
                    raise self._unknown_key(wanted, key, is_section=isinstance(value, dict))
            section[key] = self._checked(value, kind, (*at, key))
        for field in wanted.fields if isinstance(wanted, inspect.StructType) else ():
            if field.required and field.encode_name not in section:
                with self.blaming(*at):
                    raise BadInput(
                        "[{section}] needs the setting {name}",
                        section=".".join(at),
                        name=field.encode_name,
                    )
        return section

    def _unknown_key(self, section: inspect.Type, key: str, *, is_section: bool) -> BadInput:
        """A line that is added at the end of a file often lands in the wrong section."""
        homes = []
        for name, kind in _fields(self._layout).items():
            if isinstance(kind, inspect.DictType):
                name, kind = f"{name}.…", kind.value_type
            if key in _fields(kind) and not is_section:
                homes.append(name)
        match homes:
            case [home]:
                return BadInput(
                    "{name} belongs under a line that says [{section}]", name=key, section=home
                )
            case [one, other, *_]:
                return BadInput(
                    "{name} belongs under a line that says [{one}] or [{other}]",
                    name=key,
                    one=one,
                    other=other,
                )
        if is_section:
            return unknown("section", key, _fields(section))
        return unknown("setting", key, _fields(section))

    def _keys_by_line(self) -> dict[int, tuple[str, ...]]:
        """What each line names, such as `("board", "size")`."""
        section: tuple[str, ...] = ()
        named = {}
        for number, line in enumerate(self._lines, 1):
            text = line.partition("#")[0].strip()
            if header := re.fullmatch(r"\[\[?([^=\]]+)\]\]?", text):
                named[number] = section = tuple(map(_plain, header[1].split(".")))
            elif "=" in text:
                named[number] = (*section, *map(_plain, text.partition("=")[0].split(".")))
        return named

    def _line_of(self, keys: tuple[str, ...]) -> int | None:
        """The first line that names the most of these keys."""
        best, most = None, 0
        for number, named in self._keys_by_line().items():
            depth = min(len(named), len(keys))
            if depth > most and named[:depth] == keys[:depth]:
                best, most = number, depth
        return best

    def _syntax_error(self, said: str) -> BadInput:
        words, _, where = said.partition(" (at ")
        words = words[0].lower() + words[1:]
        cause = Text(words)  # The catalogue has tomllib's usual sentences.
        found = re.match(r"line (\d+)", where)
        number = int(found[1]) if found else len("\n".join(self._lines).rstrip().split("\n"))
        line = self._lines[number - 1].strip()
        keys = self._keys_by_line().get(number, ())
        if words.startswith("cannot"):
            cause = Text("this is given twice")
        elif "\\" in line and '"' in line:
            cause = _BACKSLASH
        elif value := _bad_bare_value(line):
            wanted = self._type_at(keys)
            if isinstance(wanted, inspect.IntType | inspect.BoolType):  # Quotes would not help.
                return self._at(number, _needs(keys[-1], wanted, value))
            if isinstance(wanted, inspect.StrType) or re.match(r"[\[\s]*[A-Za-z/]", value):
                cause = Text("text needs quotes around it")
        return self._at(number, Text("{cause}: {line}", cause=cause, line=line[:60]))

    def _type_at(self, keys: tuple[str, ...]) -> inspect.Type | None:
        wanted: inspect.Type | None = self._layout
        for key in keys:
            wanted = wanted and _field(wanted, key)
        return wanted


def _bad_bare_value(line: str) -> str | None:
    """The value, if it has no quotes and is itself at fault. The fault may be a line earlier."""
    value = line.partition("#")[0].partition("=")[2].strip()
    try:
        tomllib.loads(f"key = {value}")
    except ValueError:
        return None if set("\"'") & set(value) else value
    return None


def _uncurled(line: str) -> str:
    before_comment = line.partition("#")[0]
    return line if set("\"'") & set(before_comment) else _CURLED_STRING.sub(r"\1'\2'", line)


def _plain(key: str) -> str:
    return key.strip(" \t\"'").lower().replace("-", "_")


def _fields(section: inspect.Type) -> dict[str, inspect.Type]:
    fields = section.fields if isinstance(section, inspect.StructType) else ()
    return {field.encode_name: field.type for field in fields}


def _field(section: inspect.Type, key: str) -> inspect.Type | None:
    """The type of a key's value, or None if the section has no such key."""
    if isinstance(section, inspect.DictType):
        return section.value_type
    kind = _fields(section).get(key)
    return kind and _bare(kind)


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without its title, and without `| None`, which TOML cannot say."""
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=[inner, inspect.NoneType()]):
            return _bare(inner)
    return kind


def _value(value: Any, wanted: inspect.Type, name: str) -> Any:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    word = str(value).strip().lower()
    if isinstance(wanted, inspect.IntType) and re.fullmatch("[0-9]{1,9}|0x[0-9a-f]{1,8}", word):
        value = int(word, 16 if "x" in word else 10)
    if isinstance(wanted, inspect.FloatType) and re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]+)?", word):
        value = float(word.replace(",", "."))
    match wanted:
        case inspect.LiteralType(values=choices):
            by_word = {str(choice).lower(): choice for choice in choices}
            if word not in by_word:
                raise unknown("{setting}", word, map(str, choices), setting=name)
            return by_word[word]
        case inspect.FloatType() if type(value) in (int, float):
            return value
        case inspect.IntType(ge=least, le=most) if type(value) is int:
            if least is not None and most is not None and not least <= value <= most:
                raise BadInput(
                    "{name} runs from {least} to {most}, not {value}",
                    name=name,
                    least=least,
                    most=most,
                    value=value,
                )
            return value
        case inspect.StrType() if isinstance(value, str):
            if re.search(r"[\x00-\x1f]", value.strip()):  # TOML reads a tab in "sets\tiles.csv".
                raise BadInput(_BACKSLASH)
            return value.strip()
        case inspect.BoolType() if isinstance(value, bool):
            return value
        case _ if type(wanted) not in _NEEDS:
            return value  # Left to msgspec.
    raise BadInput(_needs(name, wanted, repr(value)))


def _needs(name: str, wanted: inspect.Type, given: str) -> Text:
    kind = _NEEDS[type(wanted)]
    return Text("{name} needs {kind}, not {value}", name=name, kind=kind, value=given[:40])
