"""A loopback IMAP server that says what a test tells it to, for quirks that Dovecot does not have."""

import contextlib
import re
import socket
import socketserver
import threading

from alfred.domain.account import Server
from tests.support import certificates

HANG_UP = object()


class ScriptedImap:
    """A context manager. `script` maps the start of a command to its reply; anything else gets a plain OK.

    A reply is a string, a list of strings to send as separate packets, or a function of the command that gives one.
    In it, "\\n" ends a line and "TAG" stands for the tag. `commands` records what came, without tags.
    """

    def __init__(self, script=None, *, capabilities="IDLE", greeting="* OK Ready", encrypted=True):
        self.commands = []
        self._greeting = greeting
        self._encrypted = encrypted
        self._script = [
            *(script or {}).items(),
            ("CAPABILITY", f"* CAPABILITY IMAP4rev1 {capabilities}\nTAG OK Done\n"),
            (("SELECT", "EXAMINE"), "* 3 EXISTS\n* OK [UIDVALIDITY 7] Valid\nTAG OK Done\n"),
            ("IDLE", "+ Idling\n"),
            ("", "TAG OK Done\n"),
        ]

    def __enter__(self):
        self._listener = socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda link, *_: self._serve(link))
        self._listener.daemon_threads = True
        self.server = Server("127.0.0.1", self._listener.server_address[1], starttls=not self._encrypted)
        threading.Thread(target=self._listener.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()

    def _serve(self, link):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._encrypted:
                link = stack.enter_context(certificates.server_context().wrap_socket(link, server_side=True))
            reader = stack.enter_context(link.makefile("rb"))
            link.sendall(f"{self._greeting}\r\n".encode())
            tag = ""
            while line := reader.readline():
                if literal := re.search(rb"\{(\d+)\}\r\n", line):
                    link.sendall(b"+ Go on\r\n")
                    line += reader.read(int(literal[1])) + reader.readline()
                command = line.decode().strip()
                if command != "DONE":
                    tag, _, command = command.partition(" ")
                self.commands.append(command)
                for packet in self._reply(command):
                    if packet is HANG_UP:
                        return
                    link.sendall(packet.replace("TAG", tag).replace("\n", "\r\n").encode())

    def _reply(self, command):
        reply = next(reply for start, reply in self._script if command.startswith(start))
        reply = reply(command) if callable(reply) else reply
        return reply if isinstance(reply, list) else [reply]
