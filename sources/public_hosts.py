"""Keeps an address that a stranger chose from reaching this machine or its network."""

import asyncio
import socket
import ssl
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Self
from urllib.request import getproxies, proxy_bypass

import httpx

from goalgraph.domain.errors import InvalidInputError, SourceError
from goalgraph.domain.http import BAD_PROXY
from goalgraph.domain.urls import without_credentials

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


class PrivateHostError(SourceError):
    """An address leads to a loopback, private or link-local host."""


@dataclass(frozen=True)
class PublicOnly:
    exceptions: frozenset[tuple[str, int | None]] = frozenset()
    """Hosts, each with the one port that is excepted, or None for all of them."""

    @classmethod
    def but(cls, places: Iterable[str]) -> Self:
        """A place is `host`, `host:port`, or an address, which stands for its origin."""
        return cls(frozenset(map(_host_and_port, places)))

    def excepts(self, url: httpx.URL) -> bool:
        return not self.exceptions.isdisjoint({(url.host, None), (url.host, _port(url))})


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        translated = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


class PublicTransport(httpx.AsyncBaseTransport):
    """Connects to the very address that it checked, since a second look-up may give another."""

    def __init__(self, guard: PublicOnly, tls: ssl.SSLContext) -> None:
        self._guard, self._tls = guard, tls
        self._opened = AsyncExitStack()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        proxy = _proxy_for(request.url)
        # One each, or a connection made for one name would serve another at the same address.
        try:
            transport = httpx.AsyncHTTPTransport(verify=self._tls, proxy=proxy)
        except (ValueError, httpx.InvalidURL):
            raise SourceError(BAD_PROXY) from None
        await self._opened.enter_async_context(transport)
        if self._guard.excepts(request.url):
            return await transport.handle_async_request(request)
        if proxy:
            # A proxy looks the name up itself, and may be the only one here that can.
            with suppress(httpx.ConnectError):
                await _public_addresses(request.url)
            return await transport.handle_async_request(request)
        *first, last = await _public_addresses(request.url)
        for address in first:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await transport.handle_async_request(_aimed_at(address, request))
        return await transport.handle_async_request(_aimed_at(last, request))

    async def aclose(self) -> None:
        await self._opened.aclose()


async def _public_addresses(url: httpx.URL) -> list[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            url.raw_host.decode(), _port(url), type=socket.SOCK_STREAM
        )
    except OSError as error:
        raise httpx.ConnectError(str(error)) from error
    addresses = list(dict.fromkeys(str(place[0]) for *_, place in found))
    if not all(map(is_public, addresses)):
        raise PrivateHostError(f"{url.host} is on this machine or a private network")
    return sorted(addresses, key=lambda address: ":" in address)  # IPv6 is more often broken


def _aimed_at(address: str, request: httpx.Request) -> httpx.Request:
    """The Host header and the certificate's check keep the name."""
    return httpx.Request(
        request.method,
        request.url.copy_with(host=address),
        headers=request.headers,
        stream=request.stream,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
    )


def _proxy_for(url: httpx.URL) -> str | None:
    """httpx ignores the environment's proxies once it is given a transport."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _port(url: httpx.URL) -> int | None:
    return url.port or _DEFAULT_PORTS.get(url.scheme)


def _host_and_port(place: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(ip_address(place)), None
    with suppress(httpx.InvalidURL, UnicodeError):
        if (url := httpx.URL(place if "://" in place else f"//{place}")).host:
            return url.host, _port(url)
    raise InvalidInputError(f"{without_credentials(place)!r} should be a host or an address.")
