"""JSON Lines: an object on each line, with the text in one of its fields."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from zhlm.io.table import UNSAFE

_VALUE = json.JSONDecoder(strict=False).raw_decode  # a tab inside a string is common, and harmless
_BETWEEN = re.compile(r"[\s,:]*")


def to_json(value: Any) -> str:
    """Return one line of JSON with its Chinese readable, and whatever could steer a terminal escaped."""
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def parse(line: str) -> dict[str, Any]:
    """Return the object on a line. The ValueError says what else is there."""
    line = line.lstrip("\ufeff \t").rstrip()
    try:
        record, end = _VALUE(line)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the line is not JSON ({getattr(error, 'msg', str(error)).removesuffix(' at')})") from None
    if end < len(line) or not isinstance(record, dict):
        raise ValueError("the line is not one JSON object")
    return record


def text_of(line: str, field: str) -> str:
    """Return the text in one field of the object on a line. The ValueError says why there is none."""
    record = parse(line)
    if isinstance(text := record.get(field), str):
        return text
    if field in record:
        raise ValueError(f"the field {field!r} holds {to_json(text)[:20]}, not text")
    raise ValueError(
        f"there is no field {field!r}, only {', '.join(map(repr, list(record)[:10])) or 'an empty object'}"
    )


@dataclass(frozen=True, slots=True)
class Record:
    """A line of JSON Lines, and the text in its chosen field."""

    line: str
    field: str
    text: str

    @classmethod
    def read(cls, line: str, field: str, place: str) -> "Record":
        """Return the record on a line, which errors call `place`. A blank line has no text."""
        try:
            return cls(line, field, text_of(line, field) if line.strip() else "")
        except ValueError as error:
            raise ValueError(f"{place}: {error}.") from None

    def updated(self, values: Mapping[str, Any]) -> str:
        """Return the line with these fields added, or the text replaced. The rest stays exactly as it is written.

        A new field whose name is taken gets 'zhlm_' in front.
        """
        if not (line := self.line.lstrip("\ufeff").rstrip()):
            return self.line
        spans, added = dict(_spans(line)), ""
        for name, value in values.items():
            if name == self.field and isinstance(value, str):
                start, end = spans[name]
                line = line if value == self.text else line[:start] + to_json(value) + line[end:]
                continue
            while name in spans:
                name = f"zhlm_{name}"
            added += f", {to_json(name)}: {to_json(value)}"
        return f"{line[:-1]}{added}}}"


def _spans(line: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield the name of each field of a valid object, with where its value starts and ends."""

    def after(position: int) -> int:
        return match.end() if (match := _BETWEEN.match(line, position)) else position

    end = line.index("{") + 1
    while line[start := after(end)] != "}":
        name, end = _VALUE(line, start)
        _, end = _VALUE(line, start := after(end))
        yield name, (start, end)
