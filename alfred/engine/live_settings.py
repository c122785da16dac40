"""The settings as they are now, whichever process changed them."""

from collections.abc import Callable

from alfred.settings.choices import Settings, change_settings, load_settings
from alfred.settings.locations import Profile


class LiveSettings:
    """Calling it gives the last good reading, without touching the disk."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._stamp = self._file_stamp()
        self._settings = load_settings(profile)

    def __call__(self) -> Settings:
        return self._settings

    def refresh(self) -> None:
        stamp = self._file_stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            self._settings = load_settings(self._profile)

    def change(self, change: Callable[[Settings], dict[str, object]]) -> None:
        change_settings(self._profile, change)
        self._settings = load_settings(self._profile)

    def _file_stamp(self) -> tuple[int, ...]:
        try:
            status = self._profile.settings.stat()
        except OSError:
            return ()
        return (status.st_mtime_ns, status.st_size, status.st_ino)
