"""How many requests one client may send in a minute."""

import ipaddress
import math
import re
import time

from flask import Flask, Response, request
from flask_limiter import Limiter, RateLimitExceeded
from werkzeug.exceptions import TooManyRequests
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api.access import is_guarded, is_loopback, key_digest, parse_address
from service.api.problems import from_http_error
from service.api.state import current_settings
from workers.redis_pool import connection_pool
from workers.settings import Settings

_IPV6_CUSTOMER_BITS = 64
_CONNECTIONS, _ANSWER_SECONDS = 32, 1
"""Its own, and impatient: if Redis hangs, the request must still wait for it once more."""
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def register_limiter(app: Flask, settings: Settings) -> None:
    """The counts are in Redis, so that API processes share them, or in memory while it fails."""
    if hops := settings.proxy_hops:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    if not settings.requests_per_minute:
        return
    options = {}
    if url := settings.redis_url:
        options["connection_pool"] = connection_pool(url, _CONNECTIONS, _ANSWER_SECONDS)
    limiter = Limiter(
        _client,
        application_limits=[f"{settings.requests_per_minute}/minute"],
        storage_uri="redis://" if url else "memory://",
        storage_options=options,  # type: ignore[arg-type]
        in_memory_fallback_enabled=True,
        swallow_errors=True,  # Of the requests that find Redis gone, only the first falls back.
        key_prefix="dealwise",
    )
    limiter.request_filter(_is_exempt)
    limiter.init_app(app)
    app.register_error_handler(RateLimitExceeded, lambda _: _refuse(limiter))


def _is_exempt() -> bool:
    """What a proxy has passed on is not local, even though the proxy is."""
    is_forwarded = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    is_local = not is_forwarded and is_loopback(request.remote_addr or "")
    return not is_guarded() or (is_local and not current_settings().limit_loopback)


def _client() -> str:
    """A wrong key counts against the address, which slows guessing down."""
    if digest := key_digest():
        return digest
    given = request.remote_addr or ""
    if with_port := _WITH_PORT.fullmatch(given):  # As some proxies write it.
        given = with_port[1] or with_port[2]
    address = parse_address(given)
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(address), _IPV6_CUSTOMER_BITS), strict=False))
    return str(address)


def _refuse(limiter: Limiter) -> Response:
    limit = limiter.current_limit
    seconds = max(1, math.ceil(limit.reset_at - time.time())) if limit else 1
    detail = f"a client may send {current_settings().requests_per_minute:,} requests a minute"
    return from_http_error(TooManyRequests(detail, retry_after=seconds))
