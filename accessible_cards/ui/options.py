"""The settings, as the table and the speech and voice layers take them."""

from accessible_cards.audio.options import SpeechOptions
from accessible_cards.cards import Order
from accessible_cards.language.sayings import Sayings
from accessible_cards.room.wishes import Habits
from accessible_cards.storage.settings import Settings
from accessible_cards.table.kit.seats import Level
from accessible_cards.voice.options import VoiceOptions


def speech_options(settings: Settings, *, microphone_on: bool = False) -> SpeechOptions:
    return SpeechOptions(
        settings.voice,
        settings.rate,
        settings.volume,
        settings.sound_volume,
        settings.screen_reader,
        settings.private_device,
        microphone_on,
        Sayings.from_lines(settings.said_as),
    )


def hand_orders(settings: Settings) -> dict[str, Order]:
    return dict.fromkeys(settings.by_rank, Order.RANK) | dict.fromkeys(settings.by_suit, Order.SUIT)


def voice_options(settings: Settings) -> VoiceOptions:
    return VoiceOptions(
        settings.listen_mode,
        settings.wake_word,
        settings.microphone,
        settings.model_folder,
        settings.headphones,
        settings.extra_pause,
    )


def habits(settings: Settings) -> Habits:
    return Habits(Level(settings.level), settings.house_rules, settings.names)
