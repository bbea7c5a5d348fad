"""Gives each announcement to every output there is: speech, sound, braille, captions, printed lines, history."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.audio.braille import with_braille_cards
from accessible_cards.audio.speaker import Played, Speaker, Utterance
from accessible_cards.storage.settings import Settings
from accessible_cards.ui.streams import write_progress

_CAPTIONS = 2
_EARLIER = "Earlier: "


class Narrator:
    def __init__(self, settings: Settings, speaker: Speaker | None, write: Callable[[str], None] | None) -> None:
        self.settings = settings
        self.speaker = speaker
        self.detail: str | None = None
        """Set while a screen needs more or less detail than the player's usual."""
        self.history: list[Announcement] = []
        self.never_begun: set[str] = set()
        """Sentences that were dropped unheard, and have not been said since."""
        self._write = write
        self._place = 0
        self._batch: list[Utterance] = []
        self._missed: list[Utterance] = []
        self._last_braille = ""
        self._slowly = False

    @property
    def busy(self) -> bool:
        return bool(self.speaker and self.speaker.busy)

    @property
    def knows_when_finished(self) -> bool:
        return bool(self.speaker and self.speaker.can_speak and not self.speaker.through_screen_reader)

    def audible_until(self) -> float:
        return self.speaker.audible_until() if self.speaker else -math.inf

    def lately_played(self) -> tuple[Played, ...] | None:
        return self.speaker.lately_played() if self.speaker else None

    def say(self, announcement: Announcement) -> None:
        self.note(announcement)
        detail = self.detail or self.settings.detail
        text = announcement.brief if detail == "brief" else announcement.text
        if detail == "teaching" and announcement.lesson:
            text = f"{text} {announcement.lesson}"
        braille = self._in_braille(text)
        if text and self._write:
            self._write(braille)
        private = announcement.audience is not None
        self._queue(Utterance(text, announcement.cue, private, braille, announcement.urgency, self._slowly))

    @contextmanager
    def slowly(self, wanted: bool = True) -> Iterator[None]:
        before, self._slowly = self._slowly, self._slowly or wanted
        try:
            yield
        finally:
            self._slowly = before

    def remark(self, text: str) -> None:
        """Something that is stale as soon as the player moves on."""
        self.say(Announcement(text, urgency=Urgency.PASSING))

    def tell(self, text: str) -> None:
        """Something worth keeping in the history."""
        self.say(Announcement(text))

    def warn(self, text: str) -> None:
        self.say(Announcement(text, urgency=Urgency.VITAL))
        if not self._write:
            # With no speech, the terminal may be all that a screen reader can reach.
            with suppress(OSError):
                write_progress(text)

    def refuse(self, text: str) -> None:
        self.say(Announcement(text, cue=Cue(Sound.REFUSAL), urgency=Urgency.PASSING))

    def note(self, announcement: Announcement) -> None:
        """Keep it for the history without saying it."""
        if announcement.urgency is not Urgency.PASSING and announcement.text:
            self.history.append(announcement)
            self._place = len(self.history)

    def play(self, cue: Cue, *, private: bool = False) -> None:
        if self.speaker:
            self.speaker.play(cue, private)

    def prepare(self, texts: Iterable[str]) -> None:
        if self.speaker:
            self.speaker.prepare(texts)

    def interrupt(self) -> None:
        """Cut off stale speech. Whatever was vital in it is kept for `catch_up`."""
        self._batch = []
        if self.speaker:
            begun, dropped = self.speaker.current, self.speaker.hush()
            self.never_begun |= {each.text for each in dropped if each is not begun}
            vital = (each for each in dropped if each.urgency is Urgency.VITAL)
            # Cut off a second time, it was surely heard, and the player wants to get on.
            self._missed += [each for each in vital if not (each is begun and each.text.startswith(_EARLIER))]

    def catch_up(self) -> None:
        missed, self._missed = self._missed, []
        for each in missed:
            self._queue(replace(each, text=_EARLIER + each.text.removeprefix(_EARLIER), cue=None, braille=""))

    def forget_missed(self) -> None:
        self._missed = []

    def forget_private(self) -> None:
        """A hand has been put away, so its captions go too."""
        self._batch = [each for each in self._batch if not each.private]

    def braille_again(self) -> None:
        if self.speaker:
            self.speaker.braille(self._last_braille)

    def restart_history(self, history: Iterable[Announcement]) -> None:
        self.history = list(history)
        self._place = len(self.history)

    def step_through_history(self, step: int, may_hear: Callable[[Announcement], bool]) -> None:
        place = self._place + step
        while 0 <= place < len(self.history) and not may_hear(self.history[place]):
            place += step
        if not 0 <= place < len(self.history):
            self.say(Announcement("Nothing earlier." if step < 0 else "Nothing later.", urgency=Urgency.PASSING))
            return
        self._place = place
        self.say(Announcement(self.history[place].text, audience=self.history[place].audience, urgency=Urgency.PASSING))

    def captions(self) -> tuple[str, ...]:
        """What is being said and what came just before; in silence, everything since the last key."""
        shown = [each for each in self._batch if each.text and not (each.private and self.settings.private_device)]
        current = self.speaker.current if self.speaker else None
        upto = next((place + 1 for place, each in enumerate(shown) if each is current), len(shown))
        if self.speaker and not self.speaker.can_speak:
            return (" ".join(each.text for each in shown),) if shown else ()
        return tuple(each.text for each in shown[:upto][-_CAPTIONS:])

    def _queue(self, utterance: Utterance) -> None:
        self.never_begun.discard(utterance.text)
        self._batch = [*self._batch[-30:], utterance]
        self._last_braille = utterance.braille or self._last_braille
        if self.speaker and (utterance.text or utterance.cue):
            self.speaker.say(utterance)

    def _in_braille(self, text: str) -> str:
        order = self.settings.braille_cards
        return text if order == "words" else with_braille_cards(text, suit_first=order == "suit-first")
