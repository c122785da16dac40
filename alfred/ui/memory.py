"""What the window remembers by itself, in the profile's `window.ini`. It is read before the engine is open."""

from contextlib import suppress

from PySide6.QtCore import QByteArray, QSettings

from alfred.settings.locations import Profile


class Memory:
    def __init__(self, profile: Profile) -> None:
        self._file = profile.folder / "window.ini"
        self._values = QSettings(str(self._file), QSettings.Format.IniFormat)

    def text(self, name: str, default: str = "") -> str:
        return str(self._values.value(name, default))

    def flag(self, name: str, *, default: bool) -> bool:
        return self.text(name, str(default)).lower() == "true"

    def state(self, name: str) -> QByteArray:
        value = self._values.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    def keep(self, name: str, value: str | bool | QByteArray) -> None:
        """Forgetting a layout is no reason to trouble the owner, so a file that cannot be written is passed over."""
        with suppress(OSError):
            self._file.touch(mode=0o600)  # or Qt would make it readable by all
            self._values.setValue(name, value)
            self._values.sync()
