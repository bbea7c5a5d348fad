"""Answers to cards.local on the home network."""

from zeroconf import DNSQuestionType, NonUniqueNameException, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from accessible_cards.system.log import log_error

_KIND = "_http._tcp.local."
_NAMES = ("cards", *(f"cards{number}" for number in range(2, 6)))
# A name that has just been announced is not repeated for a second.
_PATIENCE_MS = 2000


class LocalName:
    def __init__(self) -> None:
        self._responder: AsyncZeroconf | None = None

    async def claim(self, number: str, port: int) -> str:
        """The first name that no other table has. Empty if there is none to be had: the number still works."""
        try:
            self._responder = AsyncZeroconf(interfaces=[number])
            for name in _NAMES:
                # Registering asks for a unicast answer, which another table on this computer may get instead.
                asked = self._responder.async_get_service_info(
                    _KIND, f"{name}.{_KIND}", _PATIENCE_MS, DNSQuestionType.QM
                )
                if await asked:
                    continue
                service = ServiceInfo(
                    _KIND, f"{name}.{_KIND}", port, server=f"{name}.local.", parsed_addresses=[number]
                )
                try:
                    await self._responder.async_register_service(service)
                except NonUniqueNameException:
                    continue
                return f"{name}.local"
        except Exception as error:
            log_error(error)
        return ""

    async def release(self) -> None:
        if self._responder:
            await self._responder.async_close()
