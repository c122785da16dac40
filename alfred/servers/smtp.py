"""Sending, with each failure graded by whether the mail may have gone out."""

import re
import smtplib
import socket
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import idna

from alfred.domain.account import Account, Server
from alfred.domain.mail import Outgoing
from alfred.errors import NeedsOwner, Refused, UnknownOutcome, Unreachable
from alfred.servers import faults
from alfred.servers.credentials import Credentials
from alfred.servers.presets import smtp_user
from alfred.servers.tls import Encrypt, connect_verified, open_socket

COMMAND_SECONDS = 60.0
FINAL_REPLY_SECONDS = 600.0  # RFC 5321: giving up sooner is how mail gets sent twice
_QUIT_SECONDS = 2.0
_BLOCK_BYTES = 65536


@dataclass(frozen=True)
class Delivery:
    refused: dict[str, str]  # recipient: the server's reason. All others were accepted.
    server_reply: str


def check_smtp(account: Account, credentials: Credentials) -> None:
    """Logs in and sends nothing."""
    with _logged_in(account, credentials) as connection:
        if not connection.has_extn("auth"):  # with no login to try, ask whether the server would take our mail
            connection.require(f"MAIL FROM:<{_envelope_address(account.address)}>", f"the sender {account.address}")


def send(
    account: Account, credentials: Credentials, outgoing: Outgoing, *, before_data: Callable[[], None]
) -> Delivery:
    """Calls `before_data` at the last moment when nothing can have been sent. What it raises passes through.

    After UnknownOutcome the mail may have gone out. After any other error it has not.
    """
    content = re.sub(rb"\r\n|\r|\n", b"\r\n", outgoing.content).removesuffix(b"\r\n") + b"\r\n"
    sender = _envelope_address(outgoing.sender)
    recipients = {recipient: _envelope_address(recipient) for recipient in outgoing.recipients}
    if not recipients:
        raise Refused("The reply has no recipient. Add one and try again.")
    with _logged_in(account, credentials) as connection:
        options = _mail_options(connection, [sender, *recipients.values()], content)
        connection.require(f"MAIL FROM:<{sender}>{options}", f"the sender {outgoing.sender}")
        refused = _name_recipients(connection, recipients)
        before_data()
        connection.require("DATA", "the message", expected=354)
        return Delivery(refused, str(connection.hand_over(content)))


class _Reply(NamedTuple):
    code: int
    text: str

    @property
    def is_permanent(self) -> bool:
        return 500 <= self.code < 600

    def __str__(self) -> str:
        return faults.server_words(f"{self.code} {self.text}")


class _Connection(smtplib.SMTP):
    """Encrypted and greeted. smtplib's own login takes only ASCII, and its sendmail hides how far it got."""

    def __init__(self, server: Server, encrypt: Encrypt) -> None:
        super().__init__(local_hostname="[127.0.0.1]")  # the name given here ends up in the mail's headers
        self.server = server
        self.command_encoding = "utf-8"
        self.sock: socket.socket = open_socket(server, encrypt, COMMAND_SECONDS)
        try:
            self._expect_welcome(self.getreply(), 220)
            self._expect_welcome(self.ehlo(), 250)
            if server.starttls:
                self._start_tls(encrypt)
        except BaseException:
            self.close()
            raise

    def ask(self, command: str) -> _Reply:
        try:
            code, text = self.docmd(command)
        except OSError as error:
            raise faults.link_trouble(self.server, error) from error
        return _Reply(code, text.decode(errors="replace"))

    def require(self, command: str, subject: str, expected: int = 250) -> None:
        reply = self.ask(command)
        if reply.code != expected:
            raise self._failure(reply, subject)

    def hand_over(self, content: bytes) -> _Reply:
        data = re.sub(rb"(?m)^\.", b"..", content) + b".\r\n"
        try:
            for start in range(0, len(data), _BLOCK_BYTES):  # the time-out applies to each block
                self.send(data[start : start + _BLOCK_BYTES])
            self.sock.settimeout(FINAL_REPLY_SECONDS)
            code, text = self.getreply()
        except OSError:
            code, text = 0, b""
        reply = _Reply(code, text.decode(errors="replace"))
        if 200 <= code < 300:
            return reply
        if 400 <= code < 600:
            raise self._failure(reply, "the message")
        raise UnknownOutcome(
            f"{self.server.host} did not say whether it took the message, so it may have been sent. "
            "Look in your Sent folder, or ask the recipient, before you send it again."
        )

    def hang_up(self) -> None:
        with suppress(OSError):  # the outcome is settled, whatever the server says now
            if self.sock:
                self.sock.settimeout(_QUIT_SECONDS)
                self.quit()
        with suppress(OSError):
            self.close()

    def _start_tls(self, encrypt: Encrypt) -> None:
        if not self.has_extn("starttls"):
            raise faults.no_starttls(self.server)
        self._expect_welcome(self.docmd("STARTTLS"), 220)
        if self.file:
            self.file.close()  # whatever it has read ahead came unencrypted
        self.file = None
        self.sock = encrypt(self.sock)
        self._expect_welcome(self.ehlo(), 250)

    def _expect_welcome(self, answer: tuple[int, bytes], expected: int) -> None:
        reply = _Reply(answer[0], answer[1].decode(errors="replace"))
        if 400 <= reply.code < 500:
            raise faults.busy(self.server, str(reply))
        if reply.code != expected:
            raise NeedsOwner(
                f"{self.server.host}:{self.server.port} does not take mail from here ({reply}). "
                "Check the address and port of the SMTP server."
            )

    def _failure(self, reply: _Reply, subject: str) -> Exception:
        host = self.server.host
        if reply.code == 530:
            return NeedsOwner(f"{host} wants a login that it did not offer ({reply}). Check the SMTP port.")
        if reply.is_permanent:
            return Refused(f"{host} refused {subject} ({reply}). Change that and try again.")
        return faults.busy(self.server, str(reply))


@contextmanager
def _logged_in(account: Account, credentials: Credentials) -> Iterator[_Connection]:
    connection = connect_verified(account.smtp, account.ca_file, lambda encrypt: _Connection(account.smtp, encrypt))
    try:
        if connection.has_extn("auth"):
            _log_in(connection, replace(credentials, user=smtp_user(account, credentials.user)))
        yield connection
    finally:
        connection.hang_up()


def _log_in(connection: _Connection, credentials: Credentials) -> None:
    """Tries one mechanism only, so that a wrong password counts once against the account."""
    offered = connection.esmtp_features["auth"].upper().split()
    if credentials.is_token and "XOAUTH2" in offered:
        # A rejected token brings a challenge that holds the reason, and wants an empty answer.
        command, answers = f"AUTH XOAUTH2 {b64encode(credentials.sasl_xoauth2()).decode()}", [b""]
    elif not credentials.is_token and "PLAIN" in offered:
        command, answers = f"AUTH PLAIN {b64encode(credentials.sasl_plain()).decode()}", [credentials.sasl_plain()]
    elif not credentials.is_token and "LOGIN" in offered:
        command, answers = "AUTH LOGIN", [credentials.user.encode(), credentials.secret.encode()]
    else:
        raise faults.no_such_login(connection.server, credentials)
    reply = connection.ask(command)
    while reply.code == 334 and answers:
        reply = connection.ask(b64encode(answers.pop(0)).decode())
    if reply.is_permanent:
        raise faults.login_failed(connection.server, credentials, f"{reply.code} {reply.text}")
    if reply.code != 235:
        raise faults.busy(connection.server, credentials.redact(f"{reply.code} {reply.text}"))


def _envelope_address(address: str) -> str:
    local, _, domain = address.rpartition("@")
    if local and domain and address.isprintable() and not re.search("[<>]", address):
        with suppress(idna.IDNAError):
            return address if domain.isascii() else f"{local}@{idna.encode(domain, uts46=True).decode()}"
    raise Refused(f"{address!r} is not a mail address. Correct it and try again.")


def _mail_options(connection: _Connection, addresses: list[str], content: bytes) -> str:
    host = connection.server.host
    options = ""
    if connection.has_extn("size"):
        limit = connection.esmtp_features["size"]
        if limit.isdecimal() and 0 < int(limit) < len(content):
            raise Refused(
                f"The message is too large for {host}: {len(content):,} bytes, where {int(limit):,} are allowed. "
                "Remove an attachment and try again."
            )
        options += f" SIZE={len(content)}"
    if not content.isascii() and connection.has_extn("8bitmime"):
        options += " BODY=8BITMIME"
    if not ("".join(addresses).isascii() and content.partition(b"\r\n\r\n")[0].isascii()):
        if not connection.has_extn("smtputf8"):
            raise Refused(f"{host} takes only addresses in ASCII (it lacks SMTPUTF8). Use another address.")
        options += " SMTPUTF8"
    return options


def _name_recipients(connection: _Connection, recipients: dict[str, str]) -> dict[str, str]:
    """Returns those refused for good. One that is only deferred holds back the mail, so that a retry reaches all."""
    host = connection.server.host
    refused = {}
    for recipient, address in recipients.items():
        reply = connection.ask(f"RCPT TO:<{address}>")
        if reply.is_permanent:
            refused[recipient] = str(reply)
        elif not 200 <= reply.code < 300:
            raise Unreachable(f"{host} cannot take mail for {recipient} now ({reply}). Check it, or try again later.")
    if len(refused) == len(recipients):
        reasons = "; ".join(f"{recipient}: {reason}" for recipient, reason in refused.items())
        raise Refused(f"{host} refused every recipient ({reasons}). Correct the addresses and try again.")
    return refused
