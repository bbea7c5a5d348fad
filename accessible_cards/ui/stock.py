"""What a natural voice should render ahead: the words of every table, and those of the game in hand."""

from collections.abc import Callable, Iterable

from accessible_cards.cards import PACK, Rank, Suit
from accessible_cards.english import capital
from accessible_cards.games import on_offer
from accessible_cards.room.session import header_of
from accessible_cards.system.log import start_thread
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.table.play.setup import Setup
from accessible_cards.ui.narrator import Narrator

HIGHEST_TOTAL = 121
_REHEARSAL_SECONDS = 600.0
_CALLS = (
    *("Accessible Cards.", "Your turn.", "Marked.", "Unmarked.", "Goodbye.", "Say that again?", "Say it again."),
    *("Y for yes, N for no.", "Yes or no?", "Yes.", "No.", "Voice input on.", "Voice input off.", "Which game?"),
)


def cards_and_totals() -> list[str]:
    words = (*(rank.word for rank in Rank), *(suit.word for suit in Suit), *(card.words for card in PACK))
    return [*(f"{capital(each)}." for each in words), *(f"{total}." for total in range(HIGHEST_TOTAL + 1))]


class Stock:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._voice: object = None
        self._game: object = None
        self._rehearsal: Worker | None = None

    @property
    def rehearsing(self) -> bool:
        return bool(self._rehearsal and not self._rehearsal.closed.is_set())

    def add(self, texts: Iterable[str]) -> None:
        if speaker := self._narrator.speaker:
            speaker.stock(texts)

    def follow_voice(self) -> None:
        voice = self._narrator.speaker and self._narrator.speaker.natural
        if voice is not self._voice:
            self._voice, self._game = voice, None
            self.add((*_CALLS, *(f"{game.title}." for game in on_offer()), *cards_and_totals()))

    def for_game(self, setup: Setup, by_key: Callable[[], list[str]]) -> None:
        """Cheap, unless the voice, the game, its players or the way that their names are said has changed."""
        self.follow_voice()
        settings, seats = self._narrator.settings, setup.seats
        game = setup.game.id, seats, setup.house, settings.said_as, settings.detail
        if not self._voice or game == self._game:
            return
        self.close()
        self._game = game
        self._rehearsal = worker = Worker("accessible_cards.room.rehearsal:Rehearsal", in_spare_time=True)
        also = by_key()

        def rehearse() -> None:
            try:
                self.add(also + worker.call("sentences", header_of(setup), settings.detail, timeout=_REHEARSAL_SECONDS))
            except WorkerError:
                pass  # It has been logged, and the voice still learns each sentence as it comes up.
            finally:
                worker.close()

        start_thread("rehearsal", rehearse)

    def close(self) -> None:
        if self._rehearsal:
            self._rehearsal.close()
