"""99."""

from functools import partial

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import CannotGo, Lay, Number
from accessible_cards.english import counted
from accessible_cards.games.ninety_nine.bot import choose
from accessible_cards.games.ninety_nine.dealing import NinetyNineDealing
from accessible_cards.games.ninety_nine.host import NinetyNineHost
from accessible_cards.games.ninety_nine.referee import NinetyNineReferee, Reverse, SetDirection
from accessible_cards.games.ninety_nine.rules import Adds, NinetyNineRules
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import LAYS, TOTALS
from accessible_cards.table.kit.game import CALLS_RULE, Game, Section, choice_rule, lives_rule
from accessible_cards.table.kit.rules import House

_GOING = "[we're|we are|it's|it is|play is] [going]"


def _explain(house: House) -> list[Section]:
    floor = "even below 0" if house["below-zero"] == "yes" else "but never below 0"
    lives = counted(int(house["lives"]), "life", "lives")
    return [
        Section("The aim", f"Keep the total to 99 or less. You have {lives}, and the last player in wins."),
        Section("Your turn", "You hold three cards. Lay one, which changes the total, and draw another."),
        Section("Most cards", "An ace adds 1. Jacks, queens and kings add 10. Others add their number."),
        Section(
            "Four special cards",
            "A three leaves the total alone. So does a four, which also turns play round. "
            f"A nine makes the total 99. A ten takes 10 off, {floor}.",
        ),
        Section("Losing a life", "If every card you hold would pass 99 you lose a life, and a new round starts at 0."),
        Section("The pack", "It is shuffled only once. Cards that have been laid come round again in order."),
    ]


GAME = Game(
    id="99",
    title="99",
    other_names=("ninetynine",),
    players=range(2, 11),
    usual_players=3,
    house_rules=(
        lives_rule(3),
        choice_rule(
            "below-zero",
            "whether a ten can take the total below 0",
            {"no": "The total never goes below 0.", "yes": "A ten can take the total below 0."},
        ),
        CALLS_RULE,
    ),
    phrases=(
        *TOTALS,
        Phrase(CannotGo, "bust", "I'm bust", "(I am|is|goes) bust"),
        Phrase(Reverse, "reverse"),
        Phrase(
            SetDirection,
            "we're going the other way",
            "(we're|we are|it's|it is|play is) going the (other|wrong) way [round]",
            "(you're|you are) going the wrong way [round]",
            "(play|it|the direction) (is|was|has) reversed",
            "wrong (way|direction)",
        ),
        Phrase(partial(SetDirection, True), "clockwise", f"{_GOING} clockwise"),
        Phrase(
            partial(SetDirection, False),
            "anticlockwise",
            f"{_GOING} (anticlockwise|counterclockwise|(anti|counter) clockwise)",
        ),
        Phrase(Adds, "add {number}", "{number} more"),
        Phrase(lambda rank: Lay(Card(rank)), "add {rank}", doubt=1),
        Phrase(lambda number: Number(-number), "minus {number}"),
        Phrase(lambda card, number: Lay(card, -number), f"{LAYS} {{card}} minus {{number}}"),
        Phrase(
            lambda total=None: Lay(Card(Rank.TEN), total), "[gets] minus [reaching] [a] 10 [{total:number}]", loose=True
        ),
        Phrase(CannotGo, "out", "[gets] life minus", loose=True),
    ),
    wordings={
        "add": "adding|plus",
        "play a": "(add|adding|plus) (a|an|the)",
        "cant go": "bust|busted|(go|going|gone) (bust|over)|nothing (low|small) enough|have had it|done for|am beat",
        "": "reverse|reverses|reversing|reversed|[back] the other way|(turn|turns|turning) it (round|around)|no change"
        "|change [of] direction|changes (the direction|direction)|skip|unchanged|exactly|on the nose|bang on",
    },
    rules=NinetyNineRules,
    host=NinetyNineHost,
    referee=NinetyNineReferee,
    explain=_explain,
    dealing=NinetyNineDealing,
    choose=choose,
)
