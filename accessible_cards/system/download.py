"""Fetches published files. Carries on where it was cut off, and checks what it gets."""

import hashlib
import os
import ssl
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import truststore

_FRUITLESS_TRIES = 3
_TIMEOUT = 60
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_BETWEEN_REPORTS = 8
_LOST = "the connection was lost"
_UNREACHED = "its site is out of reach"
_UNTRUSTED = "this computer does not trust its site's certificate"
_REMEDIES = {
    **dict.fromkeys((_LOST, _UNREACHED), "Check the internet connection."),
    _UNTRUSTED: "Check the computer's date, and whether the network wants you to sign in.",
}


@dataclass(frozen=True)
class Published:
    name: str
    size: int
    sha256: str


class DownloadError(Exception):
    """Its message is the cause, as a clause."""

    @property
    def remedy(self) -> str:
        """A site that answers, even with an error, shows that the connection works."""
        return _REMEDIES.get(str(self), "Try again later.")


def on_the_hub(path: str) -> str:
    return f"{os.environ.get('HF_ENDPOINT', 'https://huggingface.co').rstrip('/')}/{path}"


def download(address: str, files: Sequence[Published], folder: Path) -> Iterator[int]:
    """Yields the per cent done, in tens, and seldom enough to be spoken."""
    total = sum(file.size for file in files)
    folder.mkdir(parents=True, exist_ok=True)
    done, tenths_said, said_at = 0, 0, time.monotonic()
    for file in files:
        for size in _fetch(f"{address}/{file.name}", file, folder / file.name):
            tenths = (done + size) * 10 // total
            if tenths_said < tenths < 10 and time.monotonic() - said_at >= _SECONDS_BETWEEN_REPORTS:
                yield tenths * 10
                tenths_said, said_at = tenths, time.monotonic()
        done += file.size


def is_whole(file: Published, folder: Path) -> bool:
    if not (folder / file.name).is_file():
        return False
    with (folder / file.name).open("rb") as fetched:
        return hashlib.file_digest(fetched, "sha256").hexdigest() == file.sha256


def _fetch(url: str, file: Published, path: Path) -> Iterator[int]:
    """Yields the size so far."""
    path.touch()
    furthest, fruitless, cause = 0, 0, ""
    while True:
        if path.stat().st_size >= file.size:
            if is_whole(file, path.parent):
                return
            path.write_bytes(b"")
            cause = "it arrived damaged"
        if fruitless == _FRUITLESS_TRIES:
            raise DownloadError(cause)
        time.sleep(fruitless * _SECONDS_BETWEEN_TRIES)
        cause = _LOST
        try:
            yield from _fetch_rest(url, file, path)
        except HTTPError as error:
            cause = f"its site answered with error {error.code}"
        except URLError as error:
            cause = _UNTRUSTED if isinstance(error.reason, ssl.SSLCertVerificationError) else _UNREACHED
        except (HTTPException, ConnectionError, TimeoutError, ssl.SSLError):
            pass
        size = min(path.stat().st_size, file.size)
        furthest, fruitless = (size, 0) if size > furthest else (furthest, fruitless + 1)


def _fetch_rest(url: str, file: Published, path: Path) -> Iterator[int]:
    have = path.stat().st_size
    request = Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    # Python from python.org has no certificates of its own on macOS.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with (
        urlopen(request, timeout=_TIMEOUT, context=certificates) as response,
        path.open("ab" if response.status == HTTPStatus.PARTIAL_CONTENT else "wb") as target,
    ):
        while target.tell() < file.size and (block := response.read(1 << 18)):
            target.write(block)
            yield target.tell()
