"""One window to a profile. A second start brings the first window forward."""

import hashlib
from contextlib import suppress

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from alfred.errors import StoreError
from alfred.settings.locations import Profile

_KNOCK_MS = 2000


class Instance(QObject):
    summoned = Signal()

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._name = "alfred-" + hashlib.sha256(bytes(profile.folder.resolve())).hexdigest()[:16]
        self._lock = QLockFile(str(profile.folder / "window.lock"))
        self._lock.setStaleLockTime(0)  # only the lock of a dead process is stale, however old
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False when another window has the profile, and has been told to show itself."""
        with suppress(StoreError):  # the window explains a profile that cannot be made
            self._profile.create()
        if self._lock.tryLock(0):
            QLocalServer.removeServer(self._name)
            self._server.listen(self._name)
            return True
        if self._lock.error() != QLockFile.LockError.LockFailedError:
            return True
        knock = QLocalSocket(self)
        knock.connectToServer(self._name)
        return not knock.waitForConnected(_KNOCK_MS)  # with no answer, that window is closing

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
        self.summoned.emit()
