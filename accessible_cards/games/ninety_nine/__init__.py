"""99."""

from dataclasses import replace
from functools import partial

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import CannotGo, Lay, Number, SetRule
from accessible_cards.english import capital, counted, listed, number_words
from accessible_cards.games.ninety_nine.bot import choose
from accessible_cards.games.ninety_nine.dealing import NinetyNineDealing
from accessible_cards.games.ninety_nine.host import NinetyNineHost
from accessible_cards.games.ninety_nine.playing_out import objection
from accessible_cards.games.ninety_nine.powers import IS, LIMIT, PLAIN, POWERS, Sums, number
from accessible_cards.games.ninety_nine.referee import NinetyNineReferee, Reverse
from accessible_cards.games.ninety_nine.rules import Adds, LayAs, Minus, NinetyNineRules, Plus
from accessible_cards.kits.direction import DIRECTIONS
from accessible_cards.kits.powers import sentence
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import LAYS, TOTALS
from accessible_cards.language.slots import SLOTS
from accessible_cards.table.kit.game import CALLS_RULE, OUR_RULE, Game, Section, choice_rule, lives_rule
from accessible_cards.table.kit.rules import House

# Of any other card, "a seven down" only lays it.
_TEN = {"ten": replace(SLOTS["card"], pattern="(?:a |the )?10 ", examples=())}


def _worth(rank: Rank, worth: int) -> SetRule | None:
    name = {0: "stay", number(rank): "plain"}.get(worth)
    return POWERS.giving(name, rank) if name else None if worth == LIMIT else POWERS.lacking(rank, f"are {worth}")


def _most_cards(sums: Sums) -> str:
    plain = [rank for rank, power in sums.power.items() if power is PLAIN]
    ace = "An ace adds 1. " * (Rank.ACE in plain)
    pictures = listed(rank.plural for rank in plain if rank > Rank.TEN)
    return f"{ace}{pictures and f'{capital(pictures)} add 10. '}Others add their number."


def _explain(house: House) -> list[Section]:
    sums, lives = Sums(house), counted(int(house["lives"]), "life", "lives")
    special = [sentence(rank, power) for rank, power in sums.power.items() if power is not PLAIN]
    heading = f"{capital(number_words(len(special)))} special card{'s' * (len(special) > 1)}"
    if any(ways[0] < 0 for ways in sums.ways.values()):
        special.append("The total can go below 0." if sums.below_zero else "The total is never below 0.")
    return [
        Section("The aim", f"Keep the total to 99 or less. You have {lives}, and the last player in wins."),
        Section("Your turn", "You hold three cards. Lay one, which changes the total, and draw another."),
        Section("Most cards", _most_cards(sums)),
        *([Section(heading, " ".join(special))] if special else ()),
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
        *POWERS.house_rules,
    ),
    phrases=(
        *TOTALS,
        Phrase(CannotGo, "bust", "I'm bust", "(I am|is|goes) bust"),
        Phrase(Reverse, "reverse"),
        *DIRECTIONS,
        *POWERS.phrases(),
        Phrase(partial(POWERS.giving, "99"), "(a|an) {rank} (is|makes) 99", doubt=2),
        Phrase(partial(POWERS.lacking, said="are wild"), "{rank:ranks} are wild", doubt=2),
        Phrase(_worth, f"[{OUR_RULE}] {{rank:ranks}} ({IS}|add) {{worth:number}}", doubt=2),
        Phrase(
            lambda card, adds: LayAs(card, adds=adds) if adds in (1, 11) else None,
            f"{LAYS} {{card}} (as|counts|counts as|counting|worth|adds|plus) [a|an] {{adds:number}}",
            common=("ace, one", "ace, eleven"),
        ),
        Phrase(partial(LayAs, adds=1), f"{LAYS} {{card}} low"),
        Phrase(partial(LayAs, adds=11), f"{LAYS} {{card}} high"),
        Phrase(
            partial(LayAs, adds=10),
            f"{LAYS} {{card}} (plus|add|added) [10]",
            f"{LAYS} {{card:ten}} (on|up)",
            slots=_TEN,
            common=("ten, plus",),
        ),
        Phrase(
            partial(LayAs, adds=-10),
            f"{LAYS} {{card}} (minus|subtract|take away|take off|take it off)",
            f"{LAYS} {{card:ten}} (off|down)",
            slots=_TEN,
            common=("ten, minus",),
        ),
        Phrase(Plus, "(plus|add it|add it on)"),
        Phrase(Minus, "(minus|take it off)"),
        Phrase(partial(Lay, Card(Rank.TEN)), "(take|knock) 10 off"),
        Phrase(Adds, "add {number}", "{number} more"),
        Phrase(lambda rank: Lay(Card(rank)), "add {rank}", doubt=1),
        Phrase(lambda number: Number(-number), "minus {number}"),
        Phrase(lambda card, number: Lay(card, -number), f"{LAYS} {{card}} minus {{number}}"),
    ),
    rules=NinetyNineRules,
    host=NinetyNineHost,
    referee=NinetyNineReferee,
    explain=_explain,
    dealing=NinetyNineDealing,
    choose=choose,
    objection=objection,
)
