"""Snip Snap Snorum."""

from functools import partial

from accessible_cards.english import counted
from accessible_cards.games.snip_snap_snorum.bot import choose
from accessible_cards.games.snip_snap_snorum.dealing import SnorumDealing
from accessible_cards.games.snip_snap_snorum.host import SnorumHost
from accessible_cards.games.snip_snap_snorum.referee import SnorumReferee
from accessible_cards.games.snip_snap_snorum.rules import Cry, SnorumRules
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import LAYS
from accessible_cards.table.kit.game import Game, Section, choice_rule, lives_rule
from accessible_cards.table.kit.rules import House


def _explain(house: House) -> list[Section]:
    ending = "The last player in wins." if house["winners"] == "1" else "The last two in share the win."
    return [
        Section("The aim", f"Keep your {counted(int(house['lives']), 'life', 'lives')}. {ending}"),
        Section("Your turn", "You are dealt five cards. Lay any one. Suits do not matter, and nothing is drawn."),
        Section(
            "The cries",
            "Match the card just laid, and its player pays. The second of a rank is snip, and costs one life. "
            "The third is snap, and costs two. The fourth is snorum, and costs three.",
        ),
        Section("Going out", "With no lives you stop at once, and your cards are dead. The chain goes on."),
        Section(
            "The next round",
            "When all the cards are laid they go under the pack, and the deal moves left. "
            "The pack is shuffled only after a snorum.",
        ),
    ]


def _objection(house: House, players: int) -> str | None:
    if house["winners"] == "2" and players < 3:
        return "Two winners need three or more players, so add a player or set winners to 1."
    return None


GAME = Game(
    id="snip-snap-snorum",
    title="Snip Snap Snorum",
    other_names=("snip snap snorem", "snip snap", "snorum", "snip", "sss"),
    players=range(2, 11),
    usual_players=4,
    house_rules=(
        lives_rule(5),
        choice_rule(
            "winners",
            "how many players are left when the game ends",
            {"1": "The last player in wins.", "2": "The last two in share the win."},
        ),
    ),
    phrases=(
        Phrase(partial(Cry, 1), "snip", f"{LAYS} {{card}} snip"),
        Phrase(partial(Cry, 2), "snap", f"{LAYS} {{card}} snap"),
        Phrase(partial(Cry, 3), "snorum", f"[{LAYS} {{card}}] (snorum|snorem|snore 'em|snore um)"),
    ),
    rules=SnorumRules,
    host=SnorumHost,
    referee=SnorumReferee,
    explain=_explain,
    dealing=SnorumDealing,
    choose=choose,
    objection=_objection,
)
