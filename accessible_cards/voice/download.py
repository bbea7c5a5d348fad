"""Fetches Whisper base from its publisher. Carries on where it was cut off, and checks what it gets."""

import hashlib
import os
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import truststore

from accessible_cards.voice.events import VoiceError


@dataclass(frozen=True)
class Published:
    name: str
    size: int
    sha256: str


WHISPER_BASE = (
    Published("config.json", 1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
    Published("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
    Published("model.safetensors", 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
)
_REVISION = "openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb"
_FRUITLESS_TRIES = 3
_TIMEOUT = 60
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_BETWEEN_REPORTS = 8


def download(folder: Path, say: Callable[[str], None], files: Sequence[Published] = WHISPER_BASE) -> None:
    total = sum(file.size for file in files)
    say(f"Downloading the speech model, {round(total / 1e6)} megabytes, just this once.")
    folder.mkdir(parents=True, exist_ok=True)
    done, tenths_said, said_at = 0, 0, time.monotonic()
    for file in files:
        for size in _fetch(file, folder / file.name):
            tenths = (done + size) * 10 // total
            if tenths_said < tenths < 10 and time.monotonic() - said_at >= _SECONDS_BETWEEN_REPORTS:
                say(f"Speech model: {tenths * 10} per cent.")
                tenths_said, said_at = tenths, time.monotonic()
        done += file.size


def _fetch(file: Published, path: Path) -> Iterator[int]:
    """Yields the size so far."""
    path.touch()
    furthest, fruitless, cause = 0, 0, ""
    while True:
        if path.stat().st_size >= file.size:
            with path.open("rb") as fetched:
                if hashlib.file_digest(fetched, "sha256").hexdigest() == file.sha256:
                    return
            path.write_bytes(b"")
            cause = "it arrived damaged"
        if fruitless == _FRUITLESS_TRIES:
            raise VoiceError(
                f"The speech model could not be downloaded: {cause}. "
                "Check the internet connection, then turn voice on again. The keys still work."
            )
        time.sleep(fruitless * _SECONDS_BETWEEN_TRIES)
        cause = "the connection was lost"
        try:
            yield from _fetch_rest(file, path)
        except HTTPError as error:
            cause = f"its site answered with error {error.code}"
        except URLError:
            cause = "its site is out of reach"
        except (HTTPException, ConnectionError, TimeoutError, ssl.SSLError):
            pass
        size = min(path.stat().st_size, file.size)
        furthest, fruitless = (size, 0) if size > furthest else (furthest, fruitless + 1)


def _fetch_rest(file: Published, path: Path) -> Iterator[int]:
    site = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    have = path.stat().st_size
    request = Request(f"{site}/{_REVISION}/{file.name}", headers={"Range": f"bytes={have}-"} if have else {})
    # Python from python.org has no certificates of its own on macOS.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with (
        urlopen(request, timeout=_TIMEOUT, context=certificates) as response,
        path.open("ab" if response.status == HTTPStatus.PARTIAL_CONTENT else "wb") as target,
    ):
        while target.tell() < file.size and (block := response.read(1 << 18)):
            target.write(block)
            yield target.tell()
