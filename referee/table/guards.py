"""What a request must pass before anything reads it, and the limits on what may be sent."""

import ipaddress
import re
import secrets
import time
from collections.abc import Callable, Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

MESSAGE_BYTES = 8192
MESSAGE_RATE = (40.0, 120)  # a second, and at once
CONNECTION_RATE = (2.0, 60)  # for each address, as is the next
WRONG_CODE_RATE = (0.1, 10)
MOST_CONNECTIONS = 100  # at each door
HELLO_SECONDS = 15.0

_MOST_ADDRESSES = 1000
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Allowance:
    """A token bucket."""

    def __init__(self, rate: tuple[float, int], clock: Callable[[], float] = time.monotonic) -> None:
        self._refill, self._most = rate
        self._clock = clock
        self._tokens, self._at = float(self._most), clock()

    @property
    def spent(self) -> bool:
        now = self._clock()
        self._tokens, self._at = min(self._most, self._tokens + (now - self._at) * self._refill), now
        return self._tokens < 1

    def take(self) -> bool:
        if self.spent:
            return False
        self._tokens -= 1
        return True


class Allowances:
    """One for each address."""

    def __init__(self, rate: tuple[float, int]) -> None:
        self._rate = rate
        self._of: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        if address not in self._of and len(self._of) >= _MOST_ADDRESSES:
            del self._of[next(iter(self._of))]
        return self._of.setdefault(address, Allowance(self._rate))


def matches(given: object, secret: str) -> bool:
    return bool(secret) and isinstance(given, str) and given.isascii() and secrets.compare_digest(given, secret)


def own_pages_only(names: Callable[[], Collection[str]]) -> Middleware:
    """Refuses a name that is not ours, as in DNS rebinding, and anything but plain navigation from another site."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        name = host.lower().partition(":")[0]
        if not (_HOST.fullmatch(host) and (name in names() or _is_address(name))):
            raise web.HTTPMisdirectedRequest(text="The referee does not go by that name.")
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if request.headers.get("Origin", "" if acts else f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Only the referee's own pages may ask.")
        return await handler(request)

    return guard


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.headers.get("Host", "")
    socket = f" ws://{host}" if _HOST.fullmatch(host) else ""  # older Safari does not take 'self' to mean it
    response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(socket=socket)})


def _is_address(name: str) -> bool:
    """No other site can be served under an address of ours, whichever that is."""
    try:
        ipaddress.IPv4Address(name)
    except ValueError:
        return False
    return True
