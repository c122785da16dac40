"""The wording of the failures that IMAP, SMTP and OAuth share."""

import socket
import ssl

from alfred.domain.account import Server
from alfred.errors import LoginFailed, NeedsOwner, Unreachable
from alfred.servers.credentials import Credentials


def server_words(reply: bytes | str) -> str:
    """A server's reply, short and without control characters."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return " ".join("".join(char if char.isprintable() else " " for char in text[:300]).split())


def link_trouble(server: Server, error: OSError | UnicodeError) -> Unreachable:
    if isinstance(error, socket.gaierror | UnicodeError):
        return Unreachable(f"Cannot find {server.host}. Check the server's name and your connection.")
    if isinstance(error.__context__, TimeoutError) or isinstance(error, TimeoutError):  # smtplib wraps it
        cause = "did not answer in time"
    elif isinstance(error, ConnectionRefusedError):
        cause = "refused the connection"
    elif isinstance(error, ConnectionError | ssl.SSLError) or not error.strerror:
        cause = "dropped the connection"
    else:
        cause = f"cannot be reached ({error.strerror})"
    return Unreachable(f"{server.host}:{server.port} {cause}. Check your connection and the server's address.")


def busy(server: Server, reply: str) -> Unreachable:
    return Unreachable(f"{server.host} is not available for now ({server_words(reply)}). Try again later.")


def no_starttls(server: Server) -> NeedsOwner:
    return NeedsOwner(
        f"{server.host}:{server.port} does not offer STARTTLS, and Alfred never logs in without encryption. "
        "Use the server's TLS port."
    )


def login_failed(server: Server, credentials: Credentials, reply: str) -> LoginFailed:
    if credentials.is_token:
        what, remedy = "sign-in", "Sign in again, and check that the account allows IMAP and SMTP."
    else:
        what = "password"
        remedy = "Check the password, whether the provider wants an app password, and that IMAP and SMTP are on."
    cause = server_words(credentials.redact(reply))
    return LoginFailed(f"{server.host} rejected the {what} of {credentials.user} ({cause}). {remedy}")


def no_such_login(server: Server, credentials: Credentials) -> LoginFailed:
    if credentials.is_token:
        return LoginFailed(f"{server.host} does not offer OAuth sign-in. Use a password for this account.")
    return LoginFailed(f"{server.host} offers no password login that Alfred knows. Sign in with OAuth instead.")
