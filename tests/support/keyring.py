"""A real gnome-keyring on a private session bus, and a quick stand-in for other tests."""

import contextlib
import os
import subprocess
import tempfile

import keyring
import psutil

_START = """
printf %s keyring-password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
for attempt in $(seq 600); do
    if dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner \
        string:org.freedesktop.secrets | grep -q true; then
        echo "$DBUS_SESSION_BUS_ADDRESS"
        read -r until_the_test_ends
        exit
    fi
    sleep 0.05
done
"""


@contextlib.contextmanager
def gnome_keyring():
    """Yields the environment in which a child process finds the keyring, unlocked and empty."""
    with tempfile.TemporaryDirectory(prefix="keyring-", ignore_cleanup_errors=True) as home:
        desktop = ("DBUS_", "DISPLAY", "GNOME_KEYRING_", "PYTHON_KEYRING_", "WAYLAND_", "XDG_")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(desktop)}
        environment |= {"HOME": home, "XDG_RUNTIME_DIR": home}
        with subprocess.Popen(
            ["dbus-run-session", "--", "sh", "-c", _START],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as session:
            try:
                address = session.stdout.readline().strip()
                if not address:
                    raise RuntimeError("The keyring did not start. On Debian: apt-get install dbus gnome-keyring")
                yield environment | {"DBUS_SESSION_BUS_ADDRESS": address}
            finally:
                for process in psutil.Process(session.pid).children(recursive=True):
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.terminate()


class MemoryKeyring:
    """Has the size limit of Windows. Not a KeyringBackend, because keyring would then discover it by itself."""

    def __init__(self):
        self.entries = {}

    @classmethod
    def install(cls, monkeypatch):
        backend = cls()
        monkeypatch.setattr(keyring, "get_keyring", lambda: backend)
        return backend

    def get_password(self, service, key):
        return self.entries.get((service, key))

    def set_password(self, service, key, secret):
        if len(secret.encode("utf-16-le")) > 2560:
            raise OSError("The entry is too large")
        self.entries[service, key] = secret

    def delete_password(self, service, key):
        del self.entries[service, key]
