"""The syntax of one line of a settings file.

`configparser` cannot name the line that a value came from, nor write a file back with its comments. `configupdater`
refuses a whole file for one bad line or a missing heading, cuts "USB #2" short at the #, and takes an indented setting
for part of the one above, so that changing that one deletes it.
"""

import re
from dataclasses import dataclass

_QUOTED = "|".join(
    [
        r'"(?:[^"]|"")*"',
        r"'[^']*'",
        "[\u201c\u201d\u201e][^\u201c\u201d]*[\u201c\u201d]",
        "\u2018[^\u2019]*\u2019",
    ]
)
_QUOTED_VALUE = re.compile(rf"({_QUOTED})(\s*[#;].*)?")
# A lone # or ; is a key's name rather than a comment.
_COMMENT = re.compile(r"^[#;]\s+\w|\s[#;]\s*[^\s,]")
_HEADING = re.compile(r"\[([^\]=]*)\]?\s*(?:[#;].*)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = "\ufeff\u200b\x00\x1a"


@dataclass(frozen=True)
class Heading:
    title: str


@dataclass(frozen=True)
class Pair:
    name: str
    value: str | None
    """None if the line has only a name."""
    comment: str = ""


def parse_line(line: str) -> Heading | Pair | None:
    """None for a blank line or a comment."""
    line = line.strip().strip(_INVISIBLE).strip()
    if not line or line.startswith(("#", ";", "//")):
        return None
    if heading := _HEADING.fullmatch(line):
        return Heading(heading[1].strip())
    for separator in "=:\t ":
        name, found, rest = line.partition(separator)
        if found:
            value, comment = _split_comment(rest.strip())
            return Pair(unquote(name), unquote(value), comment)
    return Pair(line, None)


def format_line(name: str, value: str, comment: str = "") -> str:
    """A line that `parse_line` reads back as the same value."""
    value = _CONTROL.sub(" ", value)
    line = f"{name} = {value}  {comment}".rstrip()
    if parse_line(line) == Pair(name, value, comment):
        return line
    return f"{name} = {_in_quotes(value)}  {comment}".rstrip()


def quote(text: str) -> str:
    """Text in a form that `unquote` gives back unchanged."""
    return text if unquote(text) == text else _in_quotes(text)


def unquote(text: str) -> str:
    text = text.strip()
    if not re.fullmatch(_QUOTED, text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _split_comment(text: str) -> tuple[str, str]:
    if quoted := _QUOTED_VALUE.fullmatch(text):
        return quoted[1], (quoted[2] or "").strip()
    if comment := _COMMENT.search(text):
        return text[: comment.start()], text[comment.start() :].strip()
    return text, ""
