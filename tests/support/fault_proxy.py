"""A loopback TCP proxy that can drop, stall and refuse connections. TLS passes through it."""

import contextlib
import socket
import socketserver
import threading


class FaultProxy:
    """A context manager. Connect to `port` in place of `target_port`. `connections` counts refused ones too."""

    def __init__(self, target_port):
        self.host = "127.0.0.1"
        self.connections = 0
        self._target_port = target_port
        self._refusing = False
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = set()
        self._spared = set()
        self._lock = threading.Lock()

    def __enter__(self):
        self._listener = socketserver.ThreadingTCPServer((self.host, 0), lambda client, *_: self._serve(client))
        self.port = self._listener.server_address[1]
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self.refuse()
        self.drop()
        self._flowing.set()
        self._listener.server_close()

    def drop(self):
        """Cuts the connections that are open now."""
        with self._lock:
            _cut(*self._sockets)

    def stall(self, only_new=False):
        """Holds back all bytes until `restore`."""
        with self._lock:
            self._spared = set(self._sockets) if only_new else set()
        self._flowing.clear()

    def refuse(self):
        """Closes each new connection at once, until `restore`."""
        self._refusing = True

    def restore(self):
        self._refusing = False
        self._flowing.set()

    def _serve(self, client):
        with self._lock:
            self.connections += 1
            if self._refusing:
                return
            try:
                server = socket.create_connection((self.host, self._target_port))
            except OSError:
                return
            self._sockets |= {client, server}
        with server:
            replies = threading.Thread(target=self._pump, args=(server, client), daemon=True)
            replies.start()
            self._pump(client, server)
            replies.join()
            with self._lock:
                self._sockets -= {client, server}

    def _pump(self, source, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if source not in self._spared:
                    self._flowing.wait()
                sink.sendall(data)
        _cut(source, sink)


def _cut(*links):
    for link in links:
        with contextlib.suppress(OSError):
            link.shutdown(socket.SHUT_RDWR)
