import socket

import pytest

from goalgraph.domain.errors import InvalidInputError
from goalgraph.sources import fetching, public_hosts
from goalgraph.sources.fetching import Fetcher
from goalgraph.sources.public_hosts import PrivateHostError, PublicOnly, is_public
from site_server import serving


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetching, "HOST_GAP_SECONDS", 0)
    monkeypatch.setattr(public_hosts, "getproxies", dict)
    with serving() as server:
        server.pages["/"] = (200, {}, b"Hi")
        yield server


@pytest.fixture
def looked_up(monkeypatch):
    """Every name leads to loopback. These are the names that were asked for."""
    names, real = [], socket.getaddrinfo

    def look_up(host, *rest, **options):
        names.append(host)
        return real("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


def test_which_addresses_are_public():
    private = """127.0.0.2 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
    :: ::1 fe80::1%eth0 fd00::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    assert list(filter(is_public, private.split())) == []
    assert all(map(is_public, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_this_machine_is_refused_however_it_is_spelt(site, host):
    with pytest.raises(PrivateHostError, match="private network"):
        Fetcher(PublicOnly()).fetch(f"http://{host}:{site.server_port}/")
    assert site.requests == []


def test_an_origin_excepts_its_own_port_and_a_host_all_of_them(site):
    with serving() as search:
        search.pages["/"] = (302, {"Location": site.url}, b"")
        with pytest.raises(PrivateHostError):
            Fetcher(PublicOnly.but([f"{search.url}/search"])).fetch(search.url)
        assert (len(search.requests), site.requests) == (1, [])
        assert Fetcher(PublicOnly.but(["127.0.0.1"])).fetch(search.url).data == b"Hi"
    with pytest.raises(InvalidInputError):
        PublicOnly.but(["http://"])


def test_a_name_is_looked_up_once_and_still_names_the_site(site, looked_up, monkeypatch):
    monkeypatch.setattr(public_hosts, "is_public", lambda address: True)
    host = f"shop.test:{site.server_port}"
    site.pages["/old"] = (302, {"Location": "/"}, b"")
    assert Fetcher(PublicOnly()).fetch(f"http://{host}/old").location == f"http://{host}/"
    assert [request.headers["Host"] for request in site.requests] == [host, host]
    assert len([name for name in looked_up if name in ("shop.test", b"shop.test")]) == 2


def test_a_proxy_is_used_but_not_for_a_private_host(site, looked_up, monkeypatch):
    monkeypatch.setattr(public_hosts, "getproxies", lambda: {"http": site.url})
    site.pages["http://shop.test/"] = (200, {}, b"Proxied")
    with pytest.raises(PrivateHostError):
        Fetcher(PublicOnly()).fetch("http://shop.test/")
    monkeypatch.setattr(public_hosts, "is_public", lambda address: True)
    assert Fetcher(PublicOnly()).fetch("http://shop.test/").data == b"Proxied"
