import hashlib
import random
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import URLError

import pytest

from accessible_cards.system import download as downloading
from accessible_cards.system.download import DownloadError, Published, download

WEIGHTS = random.Random(0).randbytes(2_000_000)
FILES = [Published("weights", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())]


class Hub(BaseHTTPRequestHandler):
    """Commits the server's next fault, if it has one left."""

    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = 0 if fault == "no ranges" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        if fault == "refuses":
            self.send_error(503)
            return
        body = bytes(len(WEIGHTS) - start) if fault == "garbles" else WEIGHTS[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:300_000] if fault == "hangs up" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.faults, server.starts = [], []
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloading, "_SECONDS_BETWEEN_TRIES", 0)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetched(hub, folder):
    list(download(hub.address, FILES, folder))
    return (folder / "weights").read_bytes()


def test_progress_is_given_in_tenths(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(downloading, "_SECONDS_BETWEEN_REPORTS", 0)
    assert list(download(hub.address, FILES, tmp_path))[:2] == [10, 20]


def test_a_connection_that_keeps_dropping_still_gets_there(hub, tmp_path):
    hub.faults += ["hangs up"] * 5
    assert fetched(hub, tmp_path) == WEIGHTS
    assert hub.starts == [300_000 * step for step in range(6)]


@pytest.mark.parametrize(
    ("left_behind", "faults", "starts"),
    [
        (WEIGHTS, [], []),
        (WEIGHTS[:5000], [], [5000]),
        (WEIGHTS[:5000], ["no ranges"], [0]),
        (bytes(5000), [], [5000, 0]),
        (WEIGHTS + b"more", [], [0]),
        (b"", ["garbles", "refuses"], [0, 0, 0]),
    ],
    ids=["whole", "part", "no ranges", "damaged part", "too long", "bad server"],
)
def test_only_what_is_missing_or_damaged_is_fetched(hub, tmp_path, left_behind, faults, starts):
    (tmp_path / "weights").write_bytes(left_behind)
    hub.faults += faults
    assert fetched(hub, tmp_path) == WEIGHTS
    assert hub.starts == starts


@pytest.mark.parametrize(("fault", "cause"), [("refuses", "error 503"), ("garbles", "arrived damaged")])
def test_it_gives_up_with_the_cause(hub, tmp_path, fault, cause):
    hub.faults += [fault] * 10
    with pytest.raises(DownloadError, match=cause):
        fetched(hub, tmp_path)


@pytest.mark.parametrize(
    ("reason", "cause", "remedy"),
    [(ssl.SSLCertVerificationError(), "certificate", "date"), (ConnectionRefusedError(), "reach", "internet")],
)
def test_the_remedy_follows_the_cause(hub, tmp_path, monkeypatch, reason, cause, remedy):
    def refuse(*_, **__):
        raise URLError(reason)

    monkeypatch.setattr(downloading, "urlopen", refuse)
    with pytest.raises(DownloadError, match=cause) as failure:
        fetched(hub, tmp_path)
    assert remedy in failure.value.remedy
