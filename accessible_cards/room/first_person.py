"""On a phone, "I" is its owner."""

import re

_VERBS = {"am": "is", "m": "is", "ll": "will", "ve": "has", "have": "has"}
_PRESENT = ("sit", "leave", "lose", "get", "score", "peg", "deal", "join", "hold", "take", "knock", "shoot")
_I = re.compile(r"\b(?:i(?:['\u2019]|\s+|(?=m\b))(\w+)|(my)|me)\b", re.IGNORECASE)


def as_said_of(name: str, line: str) -> str:
    def named(found: re.Match[str]) -> str:
        if not (verb := (found[1] or "").lower()):
            return f"{name}'s" if found[2] else name
        return f"{name} {_VERBS.get(verb, verb + 's' * (verb in _PRESENT))}"

    return _I.sub(named, line)
