"""The web server, on a thread of its own. It knows no game: it admits phones, holds them to the limits, and hands
their events to the table's thread, one at a time from each.
"""

import asyncio
import hashlib
import ipaddress
import json
import logging
import re
import secrets
import socket
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from accessible_cards.announcements import Sound
from accessible_cards.audio.cues import path_of
from accessible_cards.language.normalise import normalise
from accessible_cards.system.log import ErrorLogHandler, start_thread
from accessible_cards.ui.phone import limits
from accessible_cards.ui.phone.address import Invitation
from accessible_cards.ui.phone.link import Admitted, Data, Event, Findable, Gone, Unvisited, event_from
from accessible_cards.ui.phone.memory import Phone
from accessible_cards.ui.phone.presence import stay_findable

COOKIE = "accessible-cards-phone"
_A_YEAR = 365 * 24 * 3600
_HEARTBEAT_SECONDS = 10
_RELOAD_SECONDS = 1.5
"""A page that is back within this time was never away."""
_OPENED_ELSEWHERE = 4000
_PASS_SECONDS = 30
UNVISITED_SECONDS = 90
_WRONG_CODE = "That is not the code. To hear it again, open the computer's menu of phones, and choose Address and code."
_KINDS_OF_PHONE = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android phone"}
_PHONES_OWN_FAULTS = (HttpProcessingError, ConnectionError, web.RequestPayloadError)
_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wav": "audio/wav", ".ttf": "font/ttf"}
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self' ws://{host} {other}; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
)


def _page_files() -> dict[str, Path]:
    here = Path(__file__).parent
    paths = [*(here / "page").iterdir(), *(here.parent / "window/large_print/typeface").iterdir(), *map(path_of, Sound)]
    return {f"/{path.name}": path for path in paths if path.suffix in _KINDS} | {"/": here / "page/index.html"}


def _phone_with(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class _Page:
    def __init__(self, phone: str, socket: web.WebSocketResponse, request: web.Request) -> None:
        self.phone, self.socket, self.transport = phone, socket, request.transport
        browser = request.headers.get("User-Agent", "")
        self.kind = next((kind for word, kind in _KINDS_OF_PHONE.items() if word in browser), "phone")
        self._loop = asyncio.get_running_loop()
        self._unread: asyncio.Queue[str] = asyncio.Queue()

    def send(self, data: Data) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._queue, json.dumps(data))

    def cut_off(self) -> None:
        if self.transport:
            self.transport.abort()

    async def keep_writing(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self._unread.get())

    def _queue(self, text: str) -> None:
        self._unread.put_nowait(text) if self._unread.qsize() < limits.MOST_UNREAD else self.cut_off()


class Server:
    def __init__(
        self,
        listener: socket.socket,
        invitation: Invitation,
        host: str,
        knows: Callable[[str], Phone | None],
        deliver: Callable[[Event], Future[float]],
    ) -> None:
        """`deliver` hands an event to the table's thread, and later gives the seconds that it took there."""
        self._listener, self._invitation, self._knows, self._deliver = listener, invitation, knows, deliver
        self._names = {"localhost", host.lower()}
        self._files = {route: (path.read_bytes(), _KINDS[path.suffix]) for route, path in _page_files().items()}
        self._pages: dict[str, _Page] = {}
        self._allowances: dict[str, limits.Allowance] = defaultdict(limits.Allowance)
        self._passes: dict[str, str] = {}
        """Each stands for a phone's secret, once, while its page goes from one of the table's addresses to another."""
        self._visited = False
        self._wrong_codes = limits.WrongCodes()
        self._admissions = limits.Allowance()
        self._stopping: Future[None] = Future()
        self._thread = start_thread("phones", lambda: asyncio.run(self._serve()))

    def close(self) -> None:
        self._stopping.set_result(None)
        self._thread.join(2)

    async def _serve(self) -> None:
        # Otherwise each malformed request prints a traceback for the player's screen reader to read out.
        quiet = logging.Logger("phones", logging.ERROR)
        quiet.addHandler(ErrorLogHandler())
        quiet.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _PHONES_OWN_FAULTS)))
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LARGEST_MESSAGE)
        app.add_routes([web.post("/join", self._join), web.post("/pass", self._pass), web.get("/table", self._talk)])
        app.add_routes(web.get(route, self._file) for route in self._files)
        runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=0.2, keepalive_timeout=15)
        await runner.setup()
        connections = runner.server
        assert connections
        server = await asyncio.get_running_loop().create_server(lambda: self._accept(connections), sock=self._listener)
        naming = asyncio.create_task(self._stay_findable())
        await asyncio.wrap_future(self._stopping)
        server.close()
        naming.cancel()
        await asyncio.sleep(0.02)
        for page in self._pages.values():
            page.cut_off()
        await asyncio.gather(naming, runner.cleanup(), return_exceptions=True)

    def _accept(self, connections: web.Server) -> asyncio.Protocol:
        """When there are too many connections the oldest idle one goes, so that they cannot keep a phone out."""
        if len(everyone := connections.connections) >= limits.MOST_CONNECTIONS:
            seated = {page.transport for page in self._pages.values()}
            idle = [each.transport for each in everyone if each.transport and each.transport not in seated]
            for transport in idle[: len(everyone) - limits.MOST_CONNECTIONS + 1]:
                transport.abort()
        return connections()

    async def _stay_findable(self) -> None:
        if ipaddress.ip_address(self._invitation.number).is_loopback:
            return
        asyncio.get_running_loop().call_later(UNVISITED_SECONDS, lambda: self._visited or self._deliver(Unvisited()))
        numbers = [self._invitation.number, *self._invitation.others]
        await stay_findable(self._listener.getsockname()[0], numbers, self._invitation.port, self._found)

    def _found(self, found: Findable) -> None:
        self._invitation = self._invitation.at(found.numbers, found.name)
        self._names.add(found.name or "localhost")
        self._deliver(found)

    def _other_address(self, request: web.Request) -> str:
        """A browser keeps a cookie for each address, so a phone is introduced at the other one too."""
        name, number = self._invitation.easy, self._invitation.by_number
        if urlsplit(f"//{request.host}").hostname in self._names - {self._invitation.number}:
            return number
        return name if self._invitation.name else ""

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another web site can send a browser here, by its own name or by ours, but cannot forge these headers."""
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        own_number = request.get_extra_info("sockname", ("",))[0]
        try:
            ours = urlsplit(f"//{host}").hostname in (*self._names, own_number) and "@" not in host
            at_home = not ipaddress.ip_address(request.remote or "").is_global
        except ValueError:
            ours = at_home = False
        if not (ours and at_home):
            raise web.HTTPForbidden(text="Open the address that the computer gives, on the same home network.")
        if origin != f"http://{host}" and (origin is not None or request.path not in self._files):
            raise web.HTTPForbidden(text="Only the table's own page may do that.")
        self._visited = self._visited or request.remote != own_number
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        body, kind = self._files[request.path]
        other = self._other_address(request)
        headers = {
            "Content-Security-Policy": _POLICY.format(host=request.host, other=other and f"http://{other}"),
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
        }
        return web.Response(body=body, content_type=kind, charset="utf-8" if "text" in kind else None, headers=headers)

    async def _join(self, request: web.Request) -> web.Response:
        """The body is the code. A remembered phone needs none, and any that it brings may be an old one."""
        code, secret = _digits(await request.read()), self._secret_of(request)
        known, remote = self._knows(_phone_with(secret)), request.remote or ""
        if not (known or code):
            return web.json_response({"admitted": False, "why": "", "other": self._other_address(request)})
        if code and (refusal := self._refusal_of(code, remote)):
            if not known:
                return refusal
        elif code and (known or len(self._pages) < limits.MOST_PHONES):
            secret = secret if known else secrets.token_urlsafe(24)
            self._admissions.charge(await asyncio.wrap_future(self._deliver(Admitted(_phone_with(secret)))))
        if not self._has_room_for(_phone_with(secret)):
            return _turned_away(f"The table is full: it takes {limits.MOST_PHONES} phones.", 503)
        return _keeping(secret, {"admitted": True, "why": "", "new": not known, "other": self._other_address(request)})

    def _refusal_of(self, code: bytes, remote: str) -> web.Response | None:
        if self._wrong_codes.too_many(remote):
            return _turned_away("Too many wrong codes. Wait a minute, then try again.", 429)
        if not secrets.compare_digest(code, self._invitation.code.encode()):
            self._wrong_codes.add(remote)
            return _turned_away(_WRONG_CODE, 403)
        return None if self._admissions.take() else _turned_away("Too many phones are joining. Try again.", 429)

    async def _pass(self, request: web.Request) -> web.Response:
        """The body is one of the table's addresses, to which the page is about to go."""
        going_to, secret = (await request.read()).decode(errors="replace"), self._secret_of(request)
        hosts = (*self._names, self._invitation.number, *self._invitation.others)
        if going_to not in map(self._invitation.with_port, hosts):
            raise web.HTTPForbidden(text="That is not the table's address.")
        if not (self._knows(phone := _phone_with(secret)) and self._allowances[phone].take()):
            return web.json_response({"pass": ""})
        self._passes[made := secrets.token_urlsafe(24)] = secret
        asyncio.get_running_loop().call_later(_PASS_SECONDS, self._passes.pop, made, None)
        return _keeping(secret, {"pass": made})

    def _secret_of(self, request: web.Request) -> str:
        """Of its cookie and any pass, whichever is somebody's phone."""

        def standing(secret: str) -> tuple[bool, ...]:
            phone = self._knows(_phone_with(secret))
            return (bool(phone.owner), phone.has_sat) if phone else ()

        return max(self._passes.pop(request.query.get("pass", ""), ""), request.cookies.get(COOKIE, ""), key=standing)

    def _has_room_for(self, phone: str) -> bool:
        return phone in self._pages or len(self._pages) < limits.MOST_PHONES

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        phone = _phone_with(request.cookies.get(COOKIE, ""))
        if not self._knows(phone):
            raise web.HTTPForbidden(text="Give the code first.")
        if not self._has_room_for(phone):
            raise web.HTTPServiceUnavailable(text="The table is full.")
        if not self._allowances[phone].take():
            raise web.HTTPTooManyRequests(text="Too many tries at once.")
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=limits.LARGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        page, earlier = _Page(phone, socket, request), self._pages.get(phone)
        self._pages[phone] = page
        chores = [asyncio.create_task(page.keep_writing())]
        if earlier:
            chores.append(asyncio.create_task(_dismiss(earlier)))
        try:
            await self._listen_to(page)
        finally:
            chores[0].cancel()
            if self._pages.get(phone) is page:
                del self._pages[phone]
            asyncio.get_running_loop().call_later(_RELOAD_SECONDS, self._deliver, Gone(page))
        return socket

    async def _listen_to(self, page: _Page) -> None:
        allowance, refused, warned_at = self._allowances[page.phone], 0, 0.0
        async for message in page.socket:
            if not allowance.take():
                refused += 1
                if refused >= limits.MOST_REFUSED:
                    await page.socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
                elif time.monotonic() - warned_at > 1:
                    warned_at = time.monotonic()
                    page.send({"type": "refused", "why": "That was too fast, so nothing was done."})
                continue
            refused, data = 0, None
            with suppress(ValueError, RecursionError):
                data = json.loads(message.data) if message.type is WSMsgType.TEXT else None
            if data == {"type": "ping"}:
                page.send({"type": "pong"})
            elif event := event_from(page, data):
                allowance.charge(await asyncio.wrap_future(self._deliver(event)))
            else:
                page.send({"type": "refused", "why": "The table could not read that message, so nothing was done."})


async def _dismiss(page: _Page) -> None:
    """A phone has one page, or two would each speak."""
    with suppress(TimeoutError):
        await asyncio.wait_for(page.socket.close(code=_OPENED_ELSEWHERE, drain=False), 1)
    page.cut_off()


def _turned_away(why: str, status: int) -> web.Response:
    return web.json_response({"admitted": False, "why": why}, status=status)


def _keeping(secret: str, answer: Data) -> web.Response:
    response = web.json_response(answer)
    response.set_cookie(COOKIE, secret, max_age=_A_YEAR, httponly=True, samesite="Strict")
    return response


def _digits(typed: bytes) -> bytes:
    """The code is read out with commas, and may be dictated. Anything with no digits is still a wrong code."""
    text = typed.decode(errors="replace")
    words = (digits for word in re.findall(r"\w+", text) for digits in re.findall(r"[0-9]+", normalise(word)))
    return "".join(words).encode() or typed.strip()
