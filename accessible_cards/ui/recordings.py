"""What voice input makes of recordings, with every game's words in force."""

from collections.abc import Callable, Iterable, Iterator

from accessible_cards.games import every_games_grammar, every_games_vocabulary
from accessible_cards.storage.settings import Settings
from accessible_cards.voice.events import Sure, Unsure, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.parts import require_parts

Result = dict[str, str | None]


def hear_files(paths: Iterable[str], settings: Settings, progress: Callable[[str], None]) -> Iterator[Result]:
    """A result for each file. One that cannot be heard has an `error`, and the others go on."""
    try:
        require_parts()
    except VoiceError as error:
        yield from (_failure(path, error) for path in paths)
        return
    from accessible_cards.voice.recordings import Recording, Recordings

    vocabulary = every_games_vocabulary()
    options = VoiceOptions(model_folder=settings.model_folder, extra_pause=settings.extra_pause)
    with Recordings(options, lambda notice: progress(notice.text)) as recordings:
        for path in paths:
            try:
                utterances = list(recordings.hear(Recording(path), lambda: vocabulary))
            except VoiceError as error:
                yield _failure(path, error)
                continue
            heard = _first(utterances, Sure)
            yield {"file": path, "heard": heard, "asks": None if heard else _first(utterances, Unsure)}


def _failure(path: str, error: VoiceError) -> Result:
    return {"file": path, "heard": None, "asks": None, "error": str(error)}


def _first(utterances: Iterable[Sure | Unsure], kind: type) -> str | None:
    line = next((each.line for each in utterances if isinstance(each, kind)), None)
    readings = every_games_grammar().readings(line) if line else []
    return readings[0].line((), reported=True) if readings else line


def describe(result: Result) -> str:
    if error := result.get("error"):
        return error
    if result["asks"]:
        return f"{result['file']}: I would ask, was that {result['asks']}?"
    return f"{result['file']}: {result['heard'] or 'no command'}."
