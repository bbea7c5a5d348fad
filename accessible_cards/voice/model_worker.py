"""Downloads and converts the speech model. Sends notices, and then None.

Converting takes more memory than all the rest of the game, and a process of its own gives that back.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from safetensors import SafetensorError

from accessible_cards.voice.conversion import convert
from accessible_cards.voice.download import download
from accessible_cards.voice.events import Notice, VoiceError
from accessible_cards.voice.model import is_whole, seal
from accessible_cards.voice.workers import Parent


def main(kept: str, named: str) -> None:
    parent = Parent()
    try:
        _prepare(Path(kept), named, lambda text: parent.send(Notice(text)))
        parent.send(None)
    except VoiceError as error:
        parent.send(error)
    except OSError as error:
        parent.send(
            VoiceError(
                f"The speech model could not be saved: {error.strerror or error}. "
                f"It needs 400 megabytes free in {Path(kept).parent}."
            )
        )


def _prepare(kept: Path, named: str, say: Callable[[str], None]) -> None:
    kept.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(kept.with_suffix(".lock")):
        if is_whole(kept):
            return  # Another copy of the game got there first.
        if kept.exists():
            say("The speech model is damaged, so I am making it again.")
        published = Path(named) if named else kept.with_suffix(".download")
        if not named:
            download(published, say)
        say("Preparing the speech model.")
        try:
            convert(published, kept)
        except (ValueError, KeyError, TypeError, SafetensorError):
            raise VoiceError(
                f"The files in {published} are damaged, or are not Whisper's. "
                "Copy them again, or name no folder and I will download the model."
            ) from None
        seal(kept)
        if not named:
            shutil.rmtree(published, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
