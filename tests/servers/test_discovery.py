import contextlib
import socketserver
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import dns.message
import dns.resolver
import dns.rrset
import httpx2
import pytest

from alfred.domain.account import Server
from alfred.errors import InputError
from alfred.servers.discovery import discover
from tests.support import certificates

ADDRESS = "robin@shop.test"
AUTOCONFIG = "autoconfig.shop.test/mail/config-v1.1.xml"
WELL_KNOWN = "shop.test/.well-known/autoconfig/mail/config-v1.1.xml"


def settings(imap=(("imap.%EMAILDOMAIN%", 993, "SSL"),), smtp=(("smtp.shop.test", 587, "STARTTLS"),)):
    servers = "".join(
        f"<{tag} type='{kind}'><hostname>{host}</hostname><port>{port}</port><socketType>{security}</socketType>"
        f"<username>%EMAILLOCALPART%</username></{tag}>"
        for tag, kind, offers in (("incomingServer", "imap", imap), ("outgoingServer", "smtp", smtp))
        for host, port, security in offers
    )
    return f"<clientConfig><emailProvider>{servers}</emailProvider></clientConfig>"


@contextlib.contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.fixture
def world():
    """Loopback HTTPS and DNS servers that get every look-up. A page that is a URL redirects there."""
    world = SimpleNamespace(pages={}, records={}, asked=[])

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            page = world.pages.get(self.headers["Host"] + self.path.partition("?")[0], "")
            self.send_response(302 if page.startswith("http") else 200 if page else 404)
            if page.startswith("http"):
                self.send_header("Location", page)
            self.send_header("Content-Length", str(len(page)))
            with contextlib.suppress(OSError):
                self.end_headers()
                self.wfile.write(page.encode())

        def log_message(self, *_):
            pass

    def answer_dns(request, client, _):
        reply = dns.message.make_response(dns.message.from_wire(request[0]))
        question = reply.question[0]
        world.asked.append(str(question.name))
        if records := world.records.get(str(question.name).rstrip(".")):
            reply.answer.append(dns.rrset.from_text(question.name, 60, "IN", question.rdtype, *records))
        request[1].sendto(reply.to_wire(), client)

    class ToLoopback(httpx2.HTTPTransport):
        def handle_request(self, request):
            world.asked.append(str(request.url))
            url = request.url.copy_with(host="127.0.0.1", port=https_port)
            extensions = request.extensions | {"sni_hostname": request.url.host}
            return super().handle_request(httpx2.Request("GET", url, headers=request.headers, extensions=extensions))

    site = HTTPServer(("127.0.0.1", 0), Site)
    tls = certificates.server_context(("shop.test", "autoconfig.shop.test"))
    site.socket = tls.wrap_socket(site.socket, server_side=True)
    with (
        serving(site) as https_port,
        serving(socketserver.UDPServer(("127.0.0.1", 0), answer_dns)) as dns_port,
        httpx2.Client(transport=ToLoopback(verify=certificates.client_context()), trust_env=False) as http,
    ):
        resolver = dns.resolver.Resolver(configure=False)
        resolver.port = dns_port
        resolver.nameservers = ["127.0.0.1"]
        world.discover = lambda address=ADDRESS: discover(address, http=http, resolver=resolver)
        yield world


def test_common_providers_need_no_look_up(world):
    domains = (
        "gmail.com outlook.com icloud.com yahoo.com aol.com fastmail.com proton.me qq.com 163.com 126.com zoho.com"
    )
    found = {domain: world.discover(f" robin@{domain.upper()} ") for domain in [*domains.split(), "gmx.de"]}
    assert world.asked == []
    assert len({suggestion.provider for suggestion in found.values()}) == len(found)
    assert (found["gmail.com"].imap, found["gmail.com"].user) == (Server("imap.gmail.com", 993), "robin@GMAIL.COM")
    assert found["icloud.com"].user == "robin"
    assert (found["outlook.com"].oauth_provider, found["outlook.com"].oauth_only) == ("microsoft", True)
    assert "authorisation code" in found["163.com"].advice


@pytest.mark.parametrize("place", [AUTOCONFIG, WELL_KNOWN])
def test_a_domains_own_settings_come_before_dns_and_tls_before_starttls(world, place):
    offers = [("plain.shop.test", 143, "plain"), ("old.shop.test", 143, "STARTTLS"), ("imap.%EMAILDOMAIN%", 993, "SSL")]
    world.pages[place] = settings(imap=offers)
    world.records["shop.test"] = ["1 smtp.google.com."]
    found = world.discover()
    assert (found.imap, found.smtp) == (Server("imap.shop.test", 993), Server("smtp.shop.test", 587, starttls=True))
    assert (found.user, found.source) == ("robin", f"the settings that {place.partition('/')[0]} publishes")


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(settings(smtp=[("smtp.shop.test", 25, "plain")]), id="cleartext"),
        pytest.param(settings(imap=[("imap.shop.test", 99999, "SSL")]), id="bad port"),
        pytest.param(settings(imap=[("not a host", 993, "SSL")]), id="bad host"),
        pytest.param('<!DOCTYPE clientConfig [<!ENTITY name "x">]>' + settings(), id="entities"),
        pytest.param(settings() + " " * 200_000, id="huge"),
        pytest.param("<html><p>Welcome", id="not XML"),
        pytest.param(f"https://{AUTOCONFIG}", id="endless redirect"),
        pytest.param("http://shop.test/moved", id="redirect to HTTP"),
        pytest.param("https://other.test/moved", id="wrong certificate"),
    ],
)
def test_unsafe_or_broken_settings_are_passed_over(world, page):
    world.pages = {AUTOCONFIG: page, "shop.test/moved": settings(), "other.test/moved": settings()}
    assert world.discover() is None
    assert not any(asked.startswith("http:") for asked in world.asked)


def test_settings_that_name_a_known_provider_get_its_advice(world):
    gmail = settings([("imap.gmail.com", 993, "SSL")], [("smtp.gmail.com", 587, "STARTTLS")])
    world.pages = {AUTOCONFIG: "https://shop.test/moved", "shop.test/moved": gmail}
    found = world.discover()
    assert (found.provider, found.oauth_provider, found.smtp.port) == ("Gmail", "google", 587)


def test_srv_records_are_used_with_a_warning_about_outside_hosts(world):
    world.records = {
        "_imaps._tcp.shop.test": ["20 1 993 spare.shop.test.", "10 1 993 imap.shop.test."],
        "_submissions._tcp.shop.test": ["0 0 0 ."],
        "_submission._tcp.shop.test": ["0 1 587 smtp.myshop.test."],
        "shop.test": ["1 smtp.google.com."],
    }
    found = world.discover()
    assert (found.imap, found.smtp) == (Server("imap.shop.test", 993), Server("smtp.myshop.test", 587, starttls=True))
    assert found.advice == "Enter your password only if your mail provider runs smtp.myshop.test."


@pytest.mark.parametrize(
    ("exchanger", "smtp_host"),
    [
        ("ASPMX.L.GOOGLE.COM.", "smtp.gmail.com"),
        ("shop-test.mail.protection.outlook.com.", "smtp.office365.com"),
        ("mx.zoho.eu.", "smtppro.zoho.eu"),
        ("mx.notgoogle.com.", None),
    ],
)
def test_a_hosted_domain_is_known_by_its_mail_exchanger(world, exchanger, smtp_host):
    world.records["shop.test"] = [f"10 {exchanger}"]
    found = world.discover()
    assert (found and found.smtp.host) == smtp_host


@pytest.mark.parametrize("address", ["", "robin", "robin@", "@shop.test", "robin@shop.test/path", "robin@a..test"])
def test_something_that_is_no_address_is_not_looked_up(world, address):
    with pytest.raises(InputError):
        world.discover(address)
    assert world.asked == []
