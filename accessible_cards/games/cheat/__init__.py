"""Cheat."""

from functools import partial

from accessible_cards.cards import PACK, Rank
from accessible_cards.commands import Instead, Out, Pass
from accessible_cards.english import number_words, of_a_rank
from accessible_cards.games.cheat.bot import choose
from accessible_cards.games.cheat.dealing import CheatDealing
from accessible_cards.games.cheat.host import CheatHost
from accessible_cards.games.cheat.referee import CheatReferee
from accessible_cards.games.cheat.rules import (
    LARGEST_CLAIM,
    Accused,
    Call,
    CallOn,
    CheatRules,
    Claim,
    LastClaim,
    Lying,
    Verdict,
    of_each_rank,
)
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import several
from accessible_cards.table.kit.game import Game, GameKey, HouseRule, Section, choice_rule, rule_phrase
from accessible_cards.table.kit.position import Record
from accessible_cards.table.kit.rules import House

_CLAIMS = [of_a_rank(count, rank) for count in range(1, LARGEST_CLAIM + 1) for rank in Rank]
_AND_OUT = "[and] [I'm] out"
_AS = "[lay|play|put down] {cards} (as|claim|claiming|and claim|and say)"


_SEQUENCES = {
    "any": "",
    "up": "After the first on a pile, each claim is of the next rank up, and aces follow kings.",
    "neighbour": "After the first on a pile, each claim is within one rank of the last, with aces next to kings.",
}
_PACKS = {"2": "", "1": "There is one pack, so a claim is for four cards at most."}
_CLAIMS_GO = "(claims|ranks|cards|we|you) [must|have to|can] (go|are)"


def _whole_packs(house: House) -> int:
    return len(PACK) * int(house.get("packs", 2))


def _explain(house: House) -> list[Section]:
    packs, most = "two packs" if house["packs"] == "2" else "one pack", number_words(of_each_rank(house))
    ranks = f"a rank. {sequence}" if (sequence := _SEQUENCES[house["sequence"]]) else "any rank, in any order."
    return [
        Section("The aim", f"Be first to have no cards. {house['cards']} cards from {packs} are all dealt."),
        Section(
            "Your turn",
            f"Lay one or more cards face down, and claim one to {most} of {ranks} "
            "You may lie about the rank, the number, or both. Nobody may miss a turn. "
            "With dealt cards, the table notices a wad of more than three cards over the claim.",
        ),
        Section(
            "Calling cheat",
            "Until the next claim anyone else may call cheat, and the cards just laid are checked. "
            "The cheat, or the mistaken accuser, picks up the whole pile. Play goes on from the player who laid.",
        ),
        Section("Winning", "Your last claim can still be called. You win once it has stood."),
    ]


def _objection(house: House, players: int) -> str | None:
    if int(house["cards"]) > _whole_packs(house):
        return f"One pack has {len(PACK)} cards, so set cards to {len(PACK)} or fewer."
    return f"Everyone needs a card, so set cards to {players} or more." if int(house["cards"]) < players else None


def _claims_as_records(fields: Record) -> Record:
    return fields | {"claims": [dict(zip(("seat", "count", "rank"), each, strict=True)) for each in fields["claims"]]}


GAME = Game(
    id="cheat",
    title="Cheat",
    other_names=("i doubt it", "bluff"),
    players=range(2, 11),
    usual_players=4,
    house_rules=(
        HouseRule(
            "cards",
            "how many cards are dealt",
            "104",
            numbers=range(2, 105),
            in_words="{} cards are dealt.".format,
        ),
        choice_rule(
            "sequence",
            "which ranks may be claimed next",
            _SEQUENCES,
            amounts_to=lambda house: _SEQUENCES[house["sequence"]] or "Any rank may be claimed.",
        ),
        choice_rule(
            "packs",
            "how many packs are used",
            _PACKS,
            amounts_to=lambda house: _PACKS[house["packs"]] or "There are two packs.",
        ),
    ),
    phrases=(
        Phrase(Claim, "[lay|play|claim] {count:number} {rank:ranks}", common=_CLAIMS),
        Phrase(Claim, "[lay|play|claim] {count:number} {rank}"),
        Phrase(Claim, f"{_AS} {{count:number}} {{rank:ranks}}", f"{_AS} {{count:number}} {{rank}}"),
        Phrase(partial(Claim, 2), "[lay|play|claim] a pair of {rank:ranks}"),
        Phrase(partial(Claim, 1), f"{_AS} (a|an) {{rank}}"),
        Phrase(several, "[lay|play] {cards}", doubt=2),
        Phrase(LastClaim, f"{{count:number}} {{rank:ranks}} {_AND_OUT}", f"{{count:number}} {{rank}} {_AND_OUT}"),
        Phrase(
            lambda seat, count, rank: Instead(Claim(count, rank), seat),
            "{seat}'s (call|claim|card|cards) (was|were) {count:number} {rank:ranks}",
            "{seat}'s (call|claim) was {count:number} {rank}",
        ),
        rule_phrase(
            "sequence",
            "up",
            "claims go up",
            f"{_CLAIMS_GO} (up [by 1|in order]|in (order|sequence))",
            "in (order|sequence)",
        ),
        rule_phrase(
            "sequence",
            "neighbour",
            "claims go up or down",
            f"{_CLAIMS_GO} ([1] up or [1] down|[1] either way|within 1 [rank])",
            "1 up or [1] down",
        ),
        rule_phrase(
            "sequence",
            "any",
            "claims are of any rank",
            f"{_CLAIMS_GO} in any order",
            "[there is] no sequence",
            "any rank",
        ),
        rule_phrase(
            "packs", "1", "we play with one pack", "[we use|we only have] [just|only] (1|a single) (pack|deck)"
        ),
        rule_phrase("packs", "2", "we play with two packs", "[we use] 2 (packs|decks)"),
        Phrase(Call, "cheat", "call cheat"),
        Phrase(CallOn, "[call] cheat on {seat}"),
        Phrase(Accused, "{seat} is (lying|cheating)", "{seat}'s (lying|cheating)"),
        Phrase(Out, "out", "I'm out", "(I am out)"),
        Phrase(
            partial(Verdict, True),
            "honest",
            "true",
            "[yes] [he was|she was|they were|was] (honest|true)",
            "no (he|she) was honest",
        ),
        Phrase(
            partial(Verdict, False),
            "lie",
            "false",
            "he cheated",
            "[no] [he|she|they] (cheated|lied|was cheating|was lying)",
            "(no|no it was|it was) (a lie|lie|false)",
            "(a lie)",
        ),
        Phrase(Call, "liar"),
        Phrase(Lying, "(he's|she's|is) (lying|cheating)"),
        Phrase(Pass, "nobody", "(no one|nobody calls|no call)"),
    ),
    keys=(GameKey("x", "cheat"), GameKey("o", "out")),
    rules=CheatRules,
    host=CheatHost,
    referee=CheatReferee,
    explain=_explain,
    dealing=CheatDealing,
    choose=choose,
    defaults=lambda chosen: {"cards": str(_whole_packs(chosen))},
    objection=_objection,
    upgrades=(_claims_as_records,),
)
