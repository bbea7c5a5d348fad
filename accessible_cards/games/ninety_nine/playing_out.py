"""Rounds played out in the usual way: for the hard player's trials, and to find powers under which none would end."""

from random import Random

from accessible_cards.cards import PACK, Rank
from accessible_cards.games.ninety_nine.powers import LIMIT, Sums
from accessible_cards.games.ninety_nine.rules import HAND_SIZE
from accessible_cards.table.kit.rules import House

_ROUNDS_TRIED = 12
_LONGEST_ROUND = 1500


class UsualPlay:
    """Spend the highest card that goes, make the most of it, and keep those that go on any total."""

    def __init__(self, sums: Sums) -> None:
        self.sums = sums
        self.place = {rank: place for place, rank in enumerate(sorted(Rank, key=self._worth_keeping))}

    def _worth_keeping(self, rank: Rank) -> tuple[int, ...]:
        power, ways = self.sums.power[rank], self.sums.ways[rank]
        return -ways[0], len(ways), not power.makes_limit, not power.reverses, -rank

    def adds(self, total: int, rank: Rank) -> int:
        ways = self.sums.ways[rank]
        return ways[-1] if total + ways[-1] <= LIMIT else ways[0]

    def until_stuck(
        self, total: int, step: int, first: tuple[Rank, int], hands: list[list[Rank]], pack: list[Rank], longest: int
    ) -> tuple[int, int] | None:
        """Which hand is stuck, and after how many more cards. The first hand lays first. Both lists are changed."""
        sums, turn, (rank, adds) = self.sums, 0, first
        for drawn in range(longest):
            power = sums.power[rank]
            total = sums.after(total, rank, adds)
            step = -step if power.reverses else step
            pack.append(rank)
            hands[turn][hands[turn].index(rank)] = pack[drawn]
            turn = (turn + step * (1 + power.skips)) % len(hands)
            for rank in sorted(hands[turn], key=self.place.__getitem__):
                if total + sums.ways[rank][0] <= LIMIT:
                    break
            else:
                return turn, drawn
            adds = self.adds(total, rank)
        return None


def objection(house: House, players: int) -> str | None:
    sums = Sums(house)
    adding = sum(not sums.always_goes(card.rank) for card in PACK)
    way_on = "so make more of the cards plain"
    if not adding:
        return f"Nobody could ever lose a life, since every card would go on any total, {way_on}."
    if adding <= (HAND_SIZE - 1) * players and min(ways[0] for ways in sums.ways.values()) >= 0:
        return f"A round could stay on 99 for ever, with everyone holding a card that goes, {way_on}."
    if not all(_round_ends(UsualPlay(sums), players, Random(seed)) for seed in range(_ROUNDS_TRIED)):
        return f"A round could go on for ever, since too few cards add to the total for anyone to be stuck, {way_on}."
    return None


def _round_ends(usual: UsualPlay, players: int, random: Random) -> bool:
    pack = [card.rank for card in random.sample(PACK, len(PACK))]
    hands = [[pack.pop() for _ in range(HAND_SIZE)] for _ in range(players)]
    first = hands[0][0], usual.adds(0, hands[0][0])
    return usual.until_stuck(0, 1, first, hands, pack, _LONGEST_ROUND) is not None
