"""A family with real cards, who slip in their calls and know no phrase but "we've lost track".

They notice only what the referee says aloud, and answer its questions truthfully. What is really on their table comes
from a second referee, which is told every call.
"""

import re
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from accessible_cards.table.kit.seats import Level
from tests.support.tables import QUICK, Sitting, retold

STYLES = ("cards", "names", "totals")
MOST_QUESTIONS = 8
DROP, REPEAT, SWAP = range(3)


class Move(NamedTuple):
    name: str
    words: str
    line: str
    before: object
    after: object


@dataclass
class Tally:
    calls: int = 0
    slips: int = 0
    questions: int = 0
    muddles: list[int] = field(default_factory=list)
    """How many questions each took."""
    right: bool = False
    transcript: list[str] = field(default_factory=list)


def audible(state):
    top = state.pile[-1].rank if state.pile and state.total is None else None
    out = state.claimer if getattr(state, "out", False) and state.claims else bool(getattr(state, "to_tally", ()))
    return None if state.over else state.turn, state.total, top, state.scores, state.round, str(out)


def real_game(game, players, rules, seed, style):
    dealt = Sitting(game, players, dealt=True, seed=seed, **rules)
    while not (match := dealt.match).over:
        match.advance(match.automatic() or match.choosing(match.position.turn, Level.NORMAL)().move)
    table = Sitting(game, players, **rules)
    table.say(opening := f"{dealt.names[dealt.match.timeline.steps[0].position.state.dealer]} deals")
    moves = []
    for line in (line for lines, _ in retold(dealt) for line in lines):
        before = table.state
        table.say(line)
        name, _, words = line.rpartition(": ")
        words = words if table.match.host.SUITS_MATTER else words.partition(" of ")[0]
        total = getattr(table.state, "announced", table.state.total) or 0
        laid = before.total is not None and table.state.total != before.total and "go" not in words
        said = f"{name}: {words}" if name and (style == "names" or words == "cheat") else words
        said = f"{words}, {total}" if style == "totals" and laid and total > 10 else said
        moves.append(Move(name, words, said, before, table.state))
    return opening, moves


class Family:
    def __init__(self, game, seed, style, *, one_in=20, quick=False):
        self.random, self.one_in = Random(f"{game} {seed}"), one_in
        players = "Ann,Tom" if game == "cribbage" else "Ann,Tom,Sue,Bob"[: 11 + 4 * (seed % 2)]
        rules = QUICK[game] if quick or game == "cheat" else {}
        opening, self.moves = real_game(game, players, rules, seed, style)
        self.referee = Sitting(game, players, **rules)
        self.referee.say(opening)
        self.tally, self.made, self.asked = Tally(calls=len(self.moves)), 0, 0
        self.truth, self.unsaid, self.slipped = self.moves[0].before, [], set()

    def play(self):
        while self.made < len(self.moves):
            slip = self.random.randrange(3) if self.random.randrange(self.one_in) == 0 else None
            self.tally.slips += slip is not None
            self.slipped.add(slip)
            move = self._make()
            if slip == DROP or (slip == SWAP and self.made == len(self.moves)):
                self.unsaid.append(move)
                if self.made < len(self.moves):
                    continue
            elif slip == SWAP:
                self.unsaid.append(move)
                self.swapped = move, self._make()
                self._call(self.swapped[1], patient=False)
                if move in self.unsaid:
                    self.unsaid.remove(move)
                    self._call(move, patient=False)
            else:
                self._call(move)
                if slip == REPEAT:
                    self._call(move, again=True)
            self._listen()
        theirs = self.referee.state
        self.tally.right = (self.truth.scores, self.truth.winners) == (theirs.scores, theirs.winners)
        return self.tally

    def _make(self):
        move = self.moves[self.made]
        self.made, self.truth = self.made + 1, move.after
        return move

    def _say(self, line):
        self.referee.hear(line)
        self.tally.transcript.append(f"{line} > {self.referee.text}")
        worked_out = re.search(r"(\w+)'s was a", self.referee.text)
        self.unsaid = [each for each in self.unsaid if not worked_out or each.name != worked_out[1]]

    def _call(self, move, *, again=False, patient=True):
        """A true call that is not taken stops the game, and is made again once they are back in step."""
        before, self.again, self.speaker = self.referee.match.timeline.step, again, move.name
        self._say(move.line)
        self._answer()
        if self.referee.text.endswith(("And?", "that's all?")) and move.before.to_tally:
            self.tally.questions += 1
            self._say("that's all")
        if before != self.referee.match.timeline.step or again:
            return
        if not patient:
            self.unsaid.append(move)
        elif audible(self.referee.state) != audible(move.before):
            self.made, self.truth = self.made - 1, move.before
            self._listen()
            if self.made < len(self.moves) and self.moves[self.made] is move:
                self._say(self._make().line)
                self._answer()

    def _listen(self):
        self._say_what_is_asked_for()
        if audible(self.referee.state) != audible(self.truth):
            self._say("we've lost track")
            self._answer()
        self._say_what_is_asked_for()
        if self.asked:
            self.tally.muddles.append(self.asked)
        if audible(self.referee.state) == audible(self.truth):
            self.unsaid, self.slipped = self.unsaid[-1:] * (not self.asked), set()
        self.asked = 0

    def _say_what_is_asked_for(self):
        text = self.referee.text
        for move in self.unsaid[-1:] if audible(self.referee.state) != audible(self.truth) else ():
            a_hand = text.endswith(f"{move.name}'s cards?") and move.before.to_tally
            a_crib = text.endswith("crib?") and audible(move.before) == audible(self.referee.state)
            if a_hand or a_crib or (text.endswith("honest?") and move.words in ("honest", "lie")):
                self._call(self.unsaid.pop(), patient=False)

    def _answer(self):
        while (self.referee.view.asking or self.referee.view.offering) and self.asked < MOST_QUESTIONS:
            self.asked += 1
            self.tally.questions += 1
            question = "".join(re.findall(r"[^.?!]+\?", self.referee.text)[-1:]).strip()
            self._say(self._truthfully(question))
            if (deal := re.search(r"Back to (\w+)'s deal", self.referee.text)) and "again" in question:
                self._call_again(self.referee.names.index(deal[1]))

    def _call_again(self, dealer):
        rounds = (each.before.round for each in reversed(self.moves[: self.made]) if each.before.dealer == dealer)
        first = next(rounds, self.truth.round)
        for move in (each for each in self.moves[: self.made] if each.before.round >= first):
            self._say(move.line)
        self.unsaid = []

    def _truthfully(self, question):
        state, names = self.truth, self.referee.names
        unsaid = ([each for each in self.unsaid if f"{each.name}'s" in question] or self.unsaid or [None])[-1]
        is_that = unsaid and _rank(unsaid) in question

        def telling(answer):
            self.unsaid.remove(unsaid)
            return answer

        def asks(pattern):
            return re.search(pattern, question)

        if asks("What is the (total|count)"):
            return str(state.total or (getattr(state, "announced", 0) if self.referee.state.adrift else 0))
        if asks("Whose turn is it"):
            return "nobody's" if state.over else names[state.turn]
        if found := asks(r"How many cards has (\w+)"):
            return str(state.counts[names.index(found[1])] * (state.round == self.referee.state.round))
        if asks("top card"):
            return state.pile[-1].words if state.pile else "there isn't one"
        if asks("What suit"):
            return state.suit.word if state.suit else "there isn't one"
        if asks("Who has the lowest"):
            return self._losers()
        if asks("[Ww]hose was it|[Ww]hat was|Which"):
            return telling(f"{unsaid.name}: {unsaid.words}".removeprefix(": ")) if unsaid else "no"
        if found := asks(r"Did I miss (.*) turns?\?"):
            return _yes({*re.findall(r"(\w+)'s", found[1])} <= {each.name for each in self.unsaid})
        if asks(r"Was \w+'s card"):
            return telling(unsaid.words) if is_that else "no"
        if asks(r"Did I miss \w+'s|came early"):
            return telling("yes") if is_that and f"{unsaid.name}'s" in question else "no"
        if found := asks(r"(?:your|making it) (\d+)"):
            return _yes(int(found[1]) == state.total)
        if found := asks(r"Was it that (.*) could not go"):
            stuck = [each for each in self.unsaid if "go" in each.words]
            true = found[1] == " and ".join(each.name for each in stuck)
            self.unsaid = [each for each in self.unsaid if not true or each not in stuck]
            return _yes(true)
        if asks("twice"):
            return _yes(REPEAT in self.slipped)
        if asks("wrong way round"):
            return _yes(SWAP in self.slipped and all(_rank(each) in question for each in self.swapped))
        if asks("all the cards been laid|all been laid"):
            return _yes(state.phase != "play" or state.round > self.referee.state.round)
        if asks("the other way"):
            return _yes(state.clockwise != self.referee.state.clockwise)
        if asks("Has the next begun|game as over"):
            return _yes(state.pile and not state.over)
        if found := asks(r"Is it (\d+) now"):
            return "yes" if int(found[1]) == (state.total or getattr(state, "announced", 0)) else str(state.total)
        if asks("Was that the card|take it now"):
            return _yes(SWAP in self.slipped)
        if asks("call it all again"):
            return _yes(self.unsaid or audible(self.referee.state) != audible(state) or self.slipped - {None})
        if found := asks(r"Does (\w+) lose"):
            return _yes(found[1] == self.speaker and not self.again)
        if asks("Who has no cards left"):
            return names[(state.winners or (state.claimer,))[0]] if state.winners or state.out else "nobody"
        if asks("Whose cards are those"):
            return self.speaker
        if asks("Who called"):
            return telling(unsaid.name) if unsaid and unsaid.words == "cheat" else "no"
        if asks("Who is out"):
            counts = self.moves[self.made - 1].before.counts
            return names[counts.index(0)] if 0 in counts and not self.again else "no"
        if asks("really one"):
            return _yes(not self.again and self.speaker in self.referee.text)
        if asks(r"Is this another|Is it \w+'s turn|anyway|Has everyone chosen|really"):
            return _yes(not self.again and not self.unsaid if "turn" in question else not self.again)
        return "no"

    def _losers(self):
        """They turn up the rest of the cards, and look."""
        before = self.referee.state
        while self.made < len(self.moves) and self.truth.round <= before.round:
            self._make()
        pairs = zip(self.referee.names, before.scores, self.truth.scores, strict=True)
        return " and ".join(name for name, was, now in pairs if now < was) or "nobody"


def _yes(truth):
    return "yes" if truth else "no"


def _rank(move):
    return move.words.partition(" of ")[0].removeprefix("starter ").replace("pick up", "can't go")
