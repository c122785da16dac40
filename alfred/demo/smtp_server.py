"""The sample mailbox's SMTP server. It accepts mail, and delivers it nowhere."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session


@dataclass(frozen=True)
class Delivery:
    sender: str
    recipients: tuple[str, ...]
    content: bytes


@dataclass(frozen=True)
class _Keeper:
    delivered: list[Delivery]

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        content = envelope.original_content or b""
        self.delivered.append(Delivery(envelope.mail_from or "", tuple(envelope.rcpt_tos), content))
        return "250 Kept in the sample mailbox"


@asynccontextmanager
async def smtp_server(
    host: str, tls: ssl.SSLContext, user: str, password: str, delivered: list[Delivery]
) -> AsyncIterator[int]:
    """Serves with STARTTLS required, and yields the port."""
    conversations: list[SMTP] = []

    def authenticate(server: SMTP, session: Session, envelope: Envelope, mechanism: str, given: Any) -> AuthResult:
        return AuthResult(success=given == LoginPassword(user.encode(), password.encode()), handled=False)

    def converse() -> SMTP:
        conversation = SMTP(
            _Keeper(delivered),
            hostname="localhost",  # the default asks DNS, which can take seconds
            enable_SMTPUTF8=True,
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=authenticate,
        )
        conversations.append(conversation)
        return conversation

    def is_worth_logging(record: logging.LogRecord) -> bool:
        return "login_data is deprecated" not in str(record.msg)  # aiosmtpd warns of its own code at each login

    server = await asyncio.get_running_loop().create_server(converse, host, 0)
    logging.getLogger("mail.log").addFilter(is_worth_logging)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        logging.getLogger("mail.log").removeFilter(is_worth_logging)
        server.close()
        for conversation in conversations:
            if isinstance(conversation.transport, asyncio.Transport):
                conversation.transport.abort()
