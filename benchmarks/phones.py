"""A tap on one of ten phones, timed to the last of the others, beside a bare WebSocket broadcast; then the window's
key to speech with and without those phones: python -m benchmarks.phones
"""

import asyncio
import contextlib
import hashlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import aiohttp
import numpy as np
from aiohttp import web

from accessible_cards.ui.phone.server import COOKIE
from benchmarks.speech import spread, start_and_stop
from benchmarks.window import Keyboard, settle
from tests.support.phones import some_move
from tests.support.program import COMMAND, ROOT, environment
from tests.support.rig import Display, SoundServer, wait_until, why_unavailable

NAMES = ("Ann", "Tom", "Sue", "Bob", "Meg", "Ian", "Liz", "Ned", "Pam", "Roy")
TAPS = 300
KEYS = 40
PAUSE = 0.04


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for_port(port):
    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    assert wait_until(answers, 60)


@contextlib.contextmanager
def window(sound, display, arguments):
    """The real window, in a home that remembers ten phones. Each one's secret is its person's name."""
    with tempfile.TemporaryDirectory() as home:
        phones = {hashlib.sha256(name.encode()).hexdigest(): name for name in NAMES}
        Path(home, "phones.json").write_text(json.dumps({"version": 1, "phones": phones, "games": {}}))
        env = environment(**sound.variables | display.env, ACCESSIBLE_CARDS_HOME=home, ACCESSIBLE_CARDS_SOUNDS="off")
        with subprocess.Popen([*COMMAND, *arguments.split()], stdin=subprocess.DEVNULL, cwd=ROOT, env=env) as process:
            try:
                display.focus()
                yield
            finally:
                process.terminate()


def broadcast(port):
    """The peer: the same library in a process of its own, with no game and no save."""
    sockets = []

    async def talk(request):
        sockets.append(own := web.WebSocketResponse())
        await own.prepare(request)
        async for message in own:
            for each in sockets:
                await each.send_str(message.data)
        sockets.remove(own)
        return own

    app = web.Application()
    app.router.add_get("/table", talk)
    web.run_app(app, host="127.0.0.1", port=port, print=lambda _: print(flush=True), shutdown_timeout=0.1)


class Phone:
    async def connect(self, stack, port, secret=""):
        origin = f"http://127.0.0.1:{port}"
        headers = {"Origin": origin, "Cookie": f"{COOKIE}={secret}"}
        session = await stack.enter_async_context(aiohttp.ClientSession(headers=headers))
        self.socket, self.view, self.arrived = await session.ws_connect(f"{origin}/table"), {}, asyncio.Event()
        stack.callback(asyncio.create_task(self._read()).cancel)
        return self

    async def _read(self):
        async for message in self.socket:
            self.view = message.json()
            self.arrived.set()


async def seat_everyone(stack, port):
    phones = [await Phone().connect(stack, port, name) for name in NAMES]
    for phone in phones:
        await phone.socket.send_json({"type": "hello", "game": "", "seen": 0})
    async with asyncio.timeout(60):
        while not all(phone.view.get("type") == "table" for phone in phones):
            await asyncio.sleep(0.1)
    await asyncio.sleep(1)
    return phones


async def reach(phones, sender, data):
    for phone in phones:
        phone.arrived.clear()
    began = time.perf_counter()
    await sender.socket.send_json(data)
    for phone in phones:
        await asyncio.wait_for(phone.arrived.wait(), 10)
    seconds = time.perf_counter() - began
    await asyncio.sleep(PAUSE)
    return seconds


async def tap(phones):
    sender = next((phone for phone in phones if phone.view["due"]), phones[0])
    view = sender.view
    line = "yes" if "yes" in view["choices"] else some_move(view)
    return await reach(phones, sender, {"type": "say", "text": line, "game": view["game"], "step": view["step"]})


async def taps(port, peer_port):
    async with contextlib.AsyncExitStack() as stack:
        phones = await seat_everyone(stack, port)
        bare = [await Phone().connect(stack, peer_port) for _ in NAMES]
        return np.array([(await tap(phones), await reach(bare, bare[0], phones[0].view)) for _ in range(TAPS)])


@contextlib.contextmanager
def phones_playing(port):
    """Ten phones on another thread, one of which asks a question twice a second."""
    ready, done = threading.Event(), threading.Event()

    async def play():
        async with contextlib.AsyncExitStack() as stack:
            phones = await seat_everyone(stack, port)
            ready.set()
            while not done.is_set():
                await reach(phones[:1], phones[0], phones[0].view | {"type": "say", "text": "scores"})
                await asyncio.sleep(0.5)

    thread = threading.Thread(target=asyncio.run, args=[play()])
    thread.start()
    ready.wait(30)
    try:
        yield
    finally:
        done.set()
        thread.join()


def main():
    if reason := why_unavailable():
        sys.exit(reason)
    port, peer_port = free_port(), free_port()
    command = [sys.executable, "-m", "benchmarks.phones", str(peer_port)]
    with contextlib.ExitStack() as stack:
        peer = stack.enter_context(subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=subprocess.PIPE))
        stack.callback(peer.terminate)
        peer.stdout.readline()
        sound, display = stack.enter_context(SoundServer()), stack.enter_context(Display())
        recording = stack.enter_context(sound.record())
        players, with_phones = f"--players {','.join(NAMES)} --seed 1", f"--phones 127.0.0.1:{port}"
        print(f"{'ms, median / 95th percentile':34}{'game':>13}{'broadcast':>15}")
        for name in ("snip-snap-snorum", "cheat"):
            with window(sound, display, f"play {name} {players} {with_phones}"):
                wait_for_port(port)
                times = asyncio.run(taps(port, peer_port))
                print(f"{f'a tap in {name}':34}{spread(times[:, 0])}  {spread(times[:, 1])}")
        for name, flag in (("no phones", ""), ("ten phones", with_phones)):
            with window(sound, display, f"referee 99 {players} {flag}"):
                if flag:
                    wait_for_port(port)
                with phones_playing(port) if flag else contextlib.nullcontext():
                    keyboard = Keyboard(display)
                    keyboard.press("Control_L")
                    keyboard.press("Escape")
                    settle(display, recording)
                    seconds = [start_and_stop(keyboard, "", recording)[0] for _ in range(KEYS)]
                print(f"{f'key to speech, {name}':34}{spread(seconds)}")
        print(f"load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    broadcast(int(sys.argv[1])) if sys.argv[1:] else main()
