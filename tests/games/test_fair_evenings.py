"""Whole evenings at random: coming and going, undo, corrections, matches, and quitting and resuming in between."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from accessible_cards.cards import PACK
from accessible_cards.commands import Topic
from accessible_cards.games import BOARD, find_game
from accessible_cards.room.plan import Plan
from accessible_cards.room.report import report
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.storage.results import all_results
from accessible_cards.table.talking.conversation import Message
from tests.support.tables import EVERY_WAY, QUICK, table_for

PEOPLE = ["Ann", "Tom", "Sue", "Bob"]
EVERYONE = (*PEOPLE, "Zoë")
BOARDS = [{"target": "40"}, {"target": "40", "wins": "lowest"}, {"lives": "2"}, {"start": "12"}]
TABLES = [(game, dealt, QUICK[game]) for game, dealt in EVERY_WAY]
TABLES += [("board", False, rules) for rules in BOARDS]
SEES_A_CARD = re.compile(r"You (draw|get|hold)|new cards|starter is| shows? |was (honest|cheating)")


class Family:
    def __init__(self, game, dealt, rules, seed):
        self.game, self.dealt, self.rules, self.random = game, dealt, rules, Random(f"{game} {dealt} {rules} {seed}")
        people = PEOPLE[: 2 if game == "cribbage" else table_for(game, self.random.choice((3, 4)))]
        plan = Plan(BOARD if game == "board" else find_game(game), dealt, people, rules=rules)
        plan.best_of = self.random.choice((2, 3, 4))
        self.points_are_bad = plan.game.host.lowest_wins or rules.get("wins") == "lowest"
        self.heard, self.deals, self.games_finished = [], {}, 0
        self.sit_down(Session.start(plan.setup(seed)))

    def sit_down(self, session):
        self.room = Room(session)
        self.data = report(self.room, self.room.open())

    @property
    def steps(self):
        return self.room._table.match.timeline.steps

    def play(self, lines):
        for _ in range(lines):
            self.restart() if self.random.random() < 0.06 else self.say(self.any_line())

    def any_line(self):
        random, view = self.random, self.room.view(self.room.person)
        name, luck = random.choice(EVERYONE), random.random()
        if view.offering or view.asking:
            return random.choice(("yes", "yes", "no", *view.prompt.choices))
        if view.over:
            others = (f"{name} leaves", f"{name} joins", *random.sample(list(Topic), 2))
            return random.choice(("play again", "play again", "play again", "undo", *others))
        if luck < 0.16:
            return name + random.choice((" sits out", " sits out", " is back", " is back", " leaves", " joins"))
        if luck < 0.22:
            return random.choice(("undo", "undo", "redo", f"no, {self.any_move(view)}", random.choice(list(Topic))))
        if luck < 0.25:
            return name + random.choice(("'s turn", f" is on {random.randint(1, 3)}", " loses a life"))
        return self.any_move(view)

    def any_move(self, view):
        random, name = self.random, self.data["turn"]
        if self.data["moves"]:
            return random.choice(self.data["moves"])
        card, choices = random.choice(PACK), view.prompt.choices
        lines = {
            "board": [f"{name} loses a life" if "lives" in self.rules else f"{name} {random.randint(0, 12)}"],
            "99": [card.rank.word, "nine"],
            "cribbage": [card.words, f"{name} pegs 20", "count the hands"],
            "chase-the-ace": [] if choices else [card.rank.word],
            "blackberries": [f"holds {random.randint(1, 30)}"]
            if getattr(view.state, "to_tally", ())
            else [card.words, card.words, f"{name} is out"],
            "cheat": ["two fives", "two fives"],
            "gin-rummy": [f"{name} knocks with {random.randint(0, 11)}", f"holds {random.randint(0, 30)}", card.words],
            "3-to-13": [f"holds {random.randint(0, 30)}", card.words],
            "hearts": [card.words, f"{name}: 2C", f"{name} took 13", f"{name} took 0", f"{name} shot the moon"],
            "whist": [card.words, card.words, f"{name} took {random.randint(5, 8)} tricks"],
        }.get(self.game, [card.rank.word, "five", "five"])
        return random.choice([*lines, *choices])

    def say(self, line):
        self.heard.append(line)
        steps, game, people = list(self.steps), self.room.game_id, self.present(self.steps[-1])
        self.data = report(self.room, self.room.hear(Message(line)))
        if self.room.game_id != game:
            self.deals, self.games_finished = {}, self.games_finished + 1
            return
        kept = next((n for n, pair in enumerate(zip(steps, self.steps, strict=False)) if pair[0] is not pair[1]), None)
        kept = min(len(steps), len(self.steps)) if kept is None else kept
        if self.dealt and len(people) > 1 and line != "yes":
            assert not any(SEES_A_CARD.search(each.text) for step in steps[kept:] for each in step.said), "stolen look"
        for end in range(kept + 1, len(self.steps) + 1):
            self.check_step(self.steps[:end])
        if self.data["winners"] and not self.steps[kept - 1].position.state.winners and line != "redo":
            self.check_winners(self.steps[kept:])

    def present(self, step):
        state = step.position.state
        return {seat for seat in range(len(state.scores)) if seat not in state.company.left}

    def restart(self):
        before = self.data
        if not self.room._table.match.series_over:
            self.room.close()
            self.sit_down(Session.resume_latest())
        for field in ("scores", "winners", "match", "turn", "hand"):
            assert self.data[field] == before[field], "lost by a restart"

    def check_step(self, steps):
        before, after = steps[-2].position, steps[-1].position
        company = after.state.company
        assert not set(after.state.winners) & {*company.away, *company.left}, "won while away"
        for seat in set(before.state.company.left) - set(company.left):
            old = next(s for s in reversed(steps[:-1]) if seat in self.present(s)).position.state.scores[seat]
            gain = after.state.scores[seat] - old
            assert gain >= 0 if self.points_are_bad or "start" in self.rules else gain <= 0, "gained by leaving"
        if after.hidden and after.hidden.shuffles != before.hidden.shuffles:
            deal = after.hidden.hands, after.hidden.pack
            assert self.deals.setdefault(after.hidden.shuffles, deal) == deal, "one shuffle, two deals"
        if self.game == "board" and self.points_are_bad:
            self.check_row(before.state, after.state)
        elif not self.dealt and getattr(before.state, "to_tally", ()) and not after.state.to_tally:
            self.check_adding_up(steps)
        elif not self.dealt and getattr(before.state, "showing", False) and after.state.round != before.state.round:
            self.check_show(steps)
        elif self.game == "hearts" and re.search("took|moon| of ", steps[-1].line):
            self.check_deal(before.state, after.state)

    def check_deal(self, before, after):
        added = {seat: new - old for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=False))}
        played = [added[seat] for seat in before.players]
        assert sum(played) in (0, 26, 26 * (len(played) - 1)), "a deal did not add up"
        for seat in added.keys() - {*before.players, *before.company.left}:
            assert added[seat] == max(played), "gained by being away"

    def check_row(self, before, after):
        if before.row_open and not after.row_open:
            entries = after.entries(after.last_row)
            for seat in set(before.company.passed_over) - set(after.company.left):
                assert seat in entries, "gained by being away"

    def check_adding_up(self, steps):
        start = next(n for n in range(len(steps) - 2, 0, -1) if not steps[n - 1].position.state.to_tally)
        first, scored, points = steps[start].position.state, Counter(), []
        for earlier, step in pairwise(steps[start:]):
            if len(step.position.state.to_tally) < len(earlier.position.state.to_tally) and " out" not in step.line:
                scored[step.by] += 1
                points.append(step.position.state.scores[step.by] - earlier.position.state.scores[step.by])
        assert scored == Counter(first.to_tally), "a hand was not scored once"
        before, after = steps[-2].position.state, steps[-1].position.state
        playing = self.present(steps[start]) - set(first.company.passed_over)
        for seat in set(first.company.passed_over) - set(after.company.left) if len(playing) > 1 else ():
            assert after.scores[seat] - before.scores[seat] >= max(points), "gained by being away"

    def check_show(self, steps):
        before, after = steps[-2].position.state, steps[-1].position.state
        if after.last_show[: len(before.pile)] != before.pile or len(after.last_show) <= len(before.pile):
            return
        lowest = min(card.rank for card in after.last_show)
        staying = (seat for seat in range(len(before.scores)) if seat not in after.company.left)
        nobody_lost = all(after.scores[seat] == before.scores[seat] for seat in staying)
        for seat, card in zip(before.shown_by, before.pile, strict=True):
            lost = after.scores[seat] < before.scores[seat] and seat not in after.company.left
            excused = nobody_lost or seat in after.company.left or not before.scores[seat]
            assert lost == (card.rank == lowest) or excused, "a shown card did not count"

    def check_winners(self, steps):
        def named(pattern):
            texts = [each.text for step in steps for each in step.said if re.search(pattern, each.text)]
            return {name for name in EVERYONE for text in texts if name in text}

        assert named(r" (wins?|shares? the win)(,.*)?!") == set(self.data["winners"]), "speech and JSON differ"
        assert named(r" (wins?|shares?) the match") == set(self.data["match"]["winners"]), "speech and JSON differ"
        kept = all_results()[0][-1].outcomes
        assert {each.name for each in kept if each.won} == set(self.data["winners"]), "the results differ"


def an_evening(table, seed, lines):
    family = Family(*table, seed)
    try:
        family.play(lines)
    except Exception as error:
        error.add_note("; ".join(family.heard[-30:]))
        raise
    finally:
        family.room.close()
    return family


def named(table):
    return f"{table[0]}-{'dealt' if table[1] else 'refereed'}-{'-'.join(table[2])}"


@pytest.mark.parametrize("table", TABLES, ids=named)
def test_an_evening_is_fair(table):
    assert len(an_evening(table, 0, 250).heard) > 200


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=named)
def test_many_evenings_are_fair_and_finish_games(table, tmp_path, monkeypatch):
    finished = 0
    for seed in range(1, 5):
        monkeypatch.setenv("ACCESSIBLE_CARDS_HOME", str(tmp_path / str(seed)))
        finished += an_evening(table, seed, 400).games_finished
    assert finished
