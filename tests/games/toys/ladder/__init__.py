"""A toy with a tableau and no winner. A column's top card goes home, or onto a higher one. It ends with the stock."""

from accessible_cards.announcements import Announcement
from accessible_cards.cards import PACK, Card
from accessible_cards.commands import Move
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import Slot as Blank
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Prompt, Refusal
from accessible_cards.table.kit.events import Public
from accessible_cards.table.kit.game import Choice, Game, Section
from accessible_cards.table.kit.host import Host
from accessible_cards.table.kit.offers import Kind, Offer, Slot, one_of
from accessible_cards.table.kit.rules import Rules, State
from accessible_cards.table.kit.zones import SeenBy

COLUMNS = ("column 1", "column 2", "column 3")
PLACES = ("home", *COLUMNS)


class Put(Move):
    WORDS = "{card} to {place}"
    card: Card
    place: str


class Turn(Move):
    WORDS = "turn the stock"


class Placed(Public):
    card: Card
    place: str


class LadderRules(Rules[State]):
    state_type = State

    def fresh_round(self, state):
        return state

    def play(self, state, seat, move, tell):
        raise Refusal("Move a top card, or turn the stock.", public=True)


class LadderDealing(Dealing[State]):
    def full_pack(self):
        return PACK[:10]

    def _deal(self, state, hidden, tell):
        for size, name in enumerate(COLUMNS, 1):
            hidden = hidden.moved(hidden.pack[:size], "pack", name).with_zone(
                name, seen_by=SeenBy.ALL, covered=size - 1
            )
        hidden = hidden.moved(hidden.pack, "pack", "stock").with_zone("stock", seen_by=SeenBy.ALL, covered=4)
        return state, hidden.with_zone("home", seen_by=SeenBy.ALL)

    def _candidates(self, state, hidden, seat):
        return (*(Put(card, place) for name in COLUMNS for card in hidden[name][-1:] for place in PLACES), Turn())

    def _play(self, state, hidden, seat, move, tell):
        if move == Turn() and not hidden["stock"]:
            return self.rules.win(state, (), tell), hidden
        if move == Turn():
            return state, self._placed(hidden, "stock", COLUMNS[0], tell)
        source = next((name for name in COLUMNS if isinstance(move, Put) and hidden[name][-1:] == (move.card,)), None)
        if not source:
            return self.rules.play(state, seat, move, tell), hidden
        if move.place != "home" and not any(card.rank > move.card.rank for card in hidden[move.place][-1:]):
            raise Refusal("It needs a higher card.", public=True)
        return state, self._placed(hidden, source, move.place, tell)

    def _placed(self, hidden, source, target, tell):
        tell(Placed(hidden[source][-1], target))
        hidden = hidden.moved(hidden[source][-1:], source, target)
        left = len(hidden[source]) - (source != "stock")
        return hidden.with_zone(source, covered=max(min(hidden.zones[source].covered, left), 0))


_PUT = Offer("{cards} to {place}", (Slot(Kind.CARDS, zones=COLUMNS), one_of(Kind.PLACE, PLACES, "Where to?")))


class LadderHost(Host[State]):
    SUITS_MATTER = True

    def prompt(self, view):
        return Prompt("Your move.", (Offer(Turn.WORDS), _PUT), "Name a card and a place.", space=Turn.WORDS)

    def summary(self, state):
        return "There are three columns."

    def face_up(self, state):
        return ()

    def announce(self, event):
        if isinstance(event, Placed):
            return Announcement(f"The {event.card.words} goes to {event.place}.")
        return super().announce(event)


GAME = Game(
    id="ladder",
    title="Ladder",
    players=range(1, 2),
    usual_players=1,
    real_cards=False,
    house_rules=(),
    phrases=(
        Phrase(Put, "{card} to {place}", slots={"place": Blank("(?:home|column [123]) ", str.strip)}),
        Phrase(Turn, Turn.WORDS),
    ),
    rules=LadderRules,
    host=LadderHost,
    dealing=LadderDealing,
    explain=lambda house: [Section("The aim", "Pass the time.")],
    choose=lambda view, level, random: Choice(view.moves[0], "Take the first move that goes."),
)
