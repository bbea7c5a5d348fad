"""Whether a line of table talk does what its plain wording does."""

import re

from tests.support.tables import ROOT, Sitting

POSITIONS = {
    "99": ("99", ["king", "five"]),
    "cribbage starter": ("cribbage", []),
    "cribbage play": ("cribbage", ["starter 3S", "nine"]),
    "snorum": ("snip-snap-snorum", ["six"]),
    "chase": ("chase-the-ace", ["stick"]),
    "blackberries": ("blackberries", ["5H"]),
    "cheat": ("cheat", ["two fives"]),
    "board": ("board", ["Ann 34", "Tom 51"]),
}


def sat_down(game, before, players=None, rules=None):
    sitting = Sitting(game, players or ("Ann,Tom" if game == "cribbage" else "Ann,Tom,Sue"), **rules or {})
    for line in before:
        sitting.say(line)
    return sitting


def standing(sitting):
    state = sitting.state
    facts = [
        getattr(state, name, None)
        for name in ("suit", "must_call", "claims", "accuser", "out", "swappers", "starter", "kings")
    ]
    return sitting.turn, sitting.dealer, state.scores, state.winners, state.total, sitting.pile, state.counts, facts


def outcome(case):
    """Right, missed if nothing changed, or wrong; and what the referee said."""
    table = case["game"], case["before"], case.get("players"), case.get("rules")
    sitting, plain = sat_down(*table), sat_down(*table)
    before = standing(sitting)
    for line in case.get("means", ()):
        plain.say(line)
    sitting.hear(case["line"])
    answered = re.search(case.get("answer", ""), sitting.text, re.IGNORECASE)
    if standing(sitting) == standing(plain) and answered:
        return "right", sitting.text
    return "missed" if standing(sitting) == before else "wrong", sitting.text


def changes_a_game(position, lines):
    """The lines that do, each heard at the same point of the game."""
    sitting, taken = sat_down(*POSITIONS[position]), []
    before, prompt = sitting.match.position, sitting.view.prompt
    for line in lines:
        reply = sitting.hear(line)
        if sitting.match.position != before:
            taken.append(line)
        if reply.moved or sitting.view.offering or sitting.view.prompt != prompt:
            sitting = sat_down(*POSITIONS[position])
    return taken


def written_cases(file="table_talk.txt"):
    """The project's own table talk, in the form of the shared cases."""
    for line in (ROOT / "tests" / "language" / file).read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[([^\s\]]+) ?([^\]]*)\] ?(.*)", line):
            rules = dict(rule.split("=") for rule in heading[2].split())
            before, players = heading[3].split("; ") if heading[3] else [], rules.pop("players", "").replace("_", " ")
            table = {"game": heading[1], "rules": rules, "before": before, "players": players}
        elif line and not line.startswith("#"):
            said, mark, rest = (*re.split(r" (=>|~) ", line), "", "")[:3]
            if mark == "=>" and rest != "?":
                yield table | {"line": said, "means": rest.split("; ")}
            else:
                yield table | {"line": said, "answer": r"\?" if rest == "?" else rest}
