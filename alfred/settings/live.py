"""The settings as they are now, whichever process changed them."""

import threading
from collections.abc import Callable
from dataclasses import replace

from alfred.settings.choices import Settings, change_settings, load_settings
from alfred.settings.locations import Profile


class LiveSettings:
    """Calling it gives the last good reading, without touching the disk."""

    def __init__(self, profile: Profile, stored_addresses: Callable[[], list[str]]) -> None:
        self._profile = profile
        self._stored_addresses = stored_addresses
        self._loading = threading.Lock()  # or a slow reading of the old file could replace a newer one
        self._stamp = self._file_stamp()
        self._settings = self._load()

    def __call__(self) -> Settings:
        return self._settings

    def refresh(self) -> None:
        with self._loading:
            stamp = self._file_stamp()
            if stamp != self._stamp:
                self._stamp = stamp
                self._settings = self._load()

    def change(self, change: Callable[[Settings], dict[str, object]]) -> None:
        change_settings(self._profile, lambda now: change(self._as_stored(now)))
        with self._loading:
            self._settings = self._load()

    def _load(self) -> Settings:
        return self._as_stored(load_settings(self._profile))

    def _as_stored(self, settings: Settings) -> Settings:
        """In other capitals it is the same account, whose mail, outbox and secret are under its first spelling."""
        stored = self._stored_addresses()
        first = {address.casefold(): address for address in reversed(stored)}
        accounts = tuple(
            each
            if each.address in stored or each.address.casefold() not in first
            else replace(each, address=first[each.address.casefold()], user=each.login)
            for each in settings.accounts
        )
        return settings.model_copy(update={"accounts": accounts})

    def _file_stamp(self) -> tuple[int, ...]:
        try:
            status = self._profile.settings.stat()
        except OSError:
            return ()
        return (status.st_mtime_ns, status.st_size, status.st_ino)
