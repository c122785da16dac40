"""One caller's HTTP clients. They talk to one model server alone, and another thread can cut them off."""

import math
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import httpx2

from alfred.errors import ModelError
from alfred.llm.endpoints import authorization, is_loopback, may_use_proxy
from alfred.llm.faults import check_not_stopped
from alfred.notices import Notice
from alfred.processes.waiting import POLL_SECONDS, while_wanted

_CONNECT_SECONDS = 10
_LOCAL_ANSWER_SECONDS = 900  # two slow cores take five minutes to read a full context
_REMOTE_ANSWER_SECONDS = 300

# The OpenAI library adds others from OPENAI_* variables, which were meant for another server.
_SENT_HEADERS = ("host", "accept", "accept-encoding", "content-type", "content-length", "user-agent")


class _InterruptibleClient(httpx2.Client):
    """Until the handshake is over, there is no socket to hang up on."""

    def __init__(self, check_wanted: Callable[[], None], **options: Any) -> None:
        super().__init__(**options)
        self._check_wanted = check_wanted

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        send = super().send
        return while_wanted(lambda: send(request, **options), self._check_wanted)


class Connection:
    """Must be closed. Setting `cancel` closes it too."""

    def __init__(
        self, url: str, api_key: str, cancel: threading.Event | None = None, answer_seconds: float = 0
    ) -> None:
        self._cancel = cancel
        self.url = url
        self.api_key = api_key.strip()
        self._authorization = authorization(api_key)
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._sockets: WeakSet[socket.socket] = WeakSet()
        answer_seconds = answer_seconds or (_LOCAL_ANSWER_SECONDS if is_loopback(url) else _REMOTE_ANSWER_SECONDS)
        self._answer_seconds, self._deadline, self._is_overdue = answer_seconds, math.inf, False
        self.timeout = httpx2.Timeout(answer_seconds, connect=_CONNECT_SECONDS)
        options: dict[str, Any] = {
            "trust_env": may_use_proxy(url),
            "verify": _trust_for(url),
            "follow_redirects": False,
            # Calls are minutes apart. With no idle socket, none goes stale, and the async client needs no closing.
            "limits": httpx2.Limits(max_keepalive_connections=0),
        }
        self.client = _InterruptibleClient(self.check_wanted, event_hooks={"request": [self._prepare]}, **options)
        self.async_client = httpx2.AsyncClient(event_hooks={"request": [self._prepare_async]}, **options)
        threading.Thread(target=self._close_when_unwanted, name="model watch", daemon=True).start()

    def check_wanted(self) -> None:
        if self._is_overdue:
            raise ModelError(Notice("models.timed_out", subject=Notice("models.model_at", url=self.url)))
        check_not_stopped(self._cancel, self._closed.is_set())

    def pause(self, seconds: float) -> None:
        """Wait, but not past `close`."""
        self._closed.wait(seconds)

    def close(self) -> None:
        """Make blocking calls in flight fail, and all later ones. Closing the client would not wake a reader."""
        with self._lock:
            self._closed.set()
            for open_socket in self._sockets:
                _hang_up(open_socket)

    def _close_when_unwanted(self) -> None:
        """The client's time-out starts afresh with each byte, so keep-alives alone would hold a call for ever."""
        while not self._closed.wait(POLL_SECONDS):
            self._is_overdue = time.monotonic() > self._deadline
            if self._is_overdue or (self._cancel and self._cancel.is_set()):
                self.close()

    def _prepare(self, request: httpx2.Request) -> None:
        self._restrict(request)
        self._deadline = time.monotonic() + self._answer_seconds
        request.extensions["trace"] = self._note_socket

    async def _prepare_async(self, request: httpx2.Request) -> None:
        self._restrict(request)

    def _restrict(self, request: httpx2.Request) -> None:
        self.check_wanted()
        chosen = httpx2.URL(self.url)
        if (request.url.scheme, request.url.netloc) != (chosen.scheme, chosen.netloc):
            raise ModelError(Notice("models.aimed_away", url=self.url))
        for name in list(request.headers):
            if name not in _SENT_HEADERS and name != "x-stainless-raw-response":  # the library reads this one back
                del request.headers[name]
        request.headers.update(self._authorization)

    def _note_socket(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            opened = details["return_value"].get_extra_info("socket")
            with self._lock:
                self._sockets.add(opened)
                if self._closed.is_set():
                    _hang_up(opened)


def _trust_for(url: str) -> ssl.SSLContext:
    """Reading the system's certificates takes longer than all else in a call's setting up."""
    if is_loopback(url) and url.startswith("http://"):
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # it trusts nobody, and is never used
    return httpx2.create_ssl_context()  # SSL_CERT_FILE applies even where proxies do not


def _hang_up(open_socket: socket.socket) -> None:
    with suppress(OSError):
        # Not SSLSocket's own method, which takes the TLS state away from the thread that is using it.
        socket.socket.shutdown(open_socket, socket.SHUT_RDWR)
