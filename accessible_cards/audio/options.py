"""What a player can choose about speech and sound."""

from dataclasses import dataclass

from accessible_cards.language.sayings import Sayings

SLOWEST_RATE = 80
FASTEST_RATE = 450
FULL_VOLUME = 100


@dataclass(frozen=True)
class SpeechOptions:
    voice: str = ""
    """A name from `Speaker.voices()`. Empty means British English where there is such a voice."""
    rate: int = 175
    """Words a minute, from `SLOWEST_RATE` to `FASTEST_RATE`."""
    volume: int = FULL_VOLUME
    """Beyond `FULL_VOLUME`, the quiet parts are raised and the peaks are squeezed."""
    sound_volume: int = 60
    use_screen_reader: bool = True
    private_device: str = ""
    """A name from `Speaker.output_devices()`. Empty means that private speech goes with the rest."""
    microphone_on: bool = False
    sayings: Sayings = Sayings()  # noqa: RUF009 - it is frozen

    @property
    def words_a_minute(self) -> int:
        """The rate, brought within its limits."""
        return min(max(self.rate, SLOWEST_RATE), FASTEST_RATE)

    @property
    def slowness(self) -> float:
        """How many times longer a word takes than at the usual rate."""
        return SpeechOptions.rate / self.words_a_minute
