"""What the owner does with drafts. Each change is one store transaction, so any process may make it."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from alfred.domain.mail import AttachedFile
from alfred.domain.records import Draft, OutboxEntry
from alfred.engine.intake import stored_mail
from alfred.engine.pace import Pace
from alfred.errors import InputError
from alfred.mime.compose import compose_reply
from alfred.mime.reply_heading import reply_heading
from alfred.settings.choices import Settings
from alfred.settings.text_files import read_file
from alfred.store.store import Store

_MAX_FILE_BYTES = 100 * 2**20
_APPROVED_MEANWHILE = "A reply was approved while you typed this."
_WHY_NOT_OPEN = {
    "replaced": "That draft has changed since it was read. Read its new version (`alfred drafts`), then decide.",
    "approved": "That draft was already approved. The outbox shows what became of it.",
    "discarded": "That draft was discarded. `alfred reply` makes a new one.",
    "retired": "That draft was set aside. {note} `alfred reply` makes a new one.",
}


def blank_draft(store: Store, settings: Settings, message: int, *, reply_all: bool = False) -> Draft:
    """An empty, unsaved reply, with its sender and recipients chosen."""
    mail, account = stored_mail(store, message), settings.account(store.messages.standing(message).account)
    heading = reply_heading(mail, account, reply_all=reply_all, own_addresses=settings.own_addresses)
    if not heading.to:
        raise InputError("This message gives no address that a reply could go to. Answer it in another mail program.")
    return Draft(0, message, mail.message_id, heading, "", "open", by_owner=True)


class Review:
    def __init__(self, store: Store, settings: Callable[[], Settings], pace: Pace) -> None:
        self._store = store
        self._settings = settings
        self._pace = pace

    def drafts(self) -> list[Draft]:
        return self._store.drafts.all_open()

    def blank(self, message: int) -> Draft:
        """Whom a reply would be from and to, before anything is written. Nothing is stored."""
        return blank_draft(self._store, self._settings(), message)

    def write(self, message: int, text: str, *, reply_all: bool = False) -> Draft:
        """The owner's own text, in place of any open draft."""
        blank = blank_draft(self._store, self._settings(), message, reply_all=reply_all)
        return self._store.drafts.add(replace(blank, text=text))

    def edit(self, seen: Draft, text: str) -> Draft:
        """Saves what the owner typed over the version `seen`. Whatever became of that version, the text is kept."""
        drafts = self._store.drafts
        unsupported = tuple(claim for claim in seen.unsupported if claim in text)
        edited = replace(seen, text=text, state="open", by_owner=True, unsupported=unsupported, note="")
        with self._store.transaction():
            since = [version for version in drafts.versions(seen.message) if version.id >= seen.id]
            if any(version.state == "approved" or version.note == _APPROVED_MEANWHILE for version in since):
                return drafts.add(replace(edited, state="retired", note=_APPROVED_MEANWHILE))
            saved = drafts.add(edited)
            if seen.by_owner and _only_adds_to(seen.text, text):
                drafts.forget(seen.id)
            return saved

    def set_reply_all(self, seen: Draft, reply_all: bool) -> Draft:
        heading = blank_draft(self._store, self._settings(), seen.message, reply_all=reply_all).heading
        return self.edit(replace(seen, heading=heading), seen.text)

    def attach(self, seen: Draft, path: Path) -> Draft:
        """The file is copied now, so what is sent is what was there when the owner chose it."""
        if path.is_file() and path.stat().st_size > _MAX_FILE_BYTES:
            raise InputError(f"{path} is over {_MAX_FILE_BYTES // 2**20} MB, too large for mail. Send a link to it.")
        file = AttachedFile(os.fsencode(path.name).decode(errors="replace"), read_file(path))
        with self._store.transaction():
            added = self._store.drafts.add_file(seen.message, file)
            return self.edit(replace(seen, files=(*seen.files, added)), seen.text)

    def detach(self, seen: Draft, file: int) -> Draft:
        return self.edit(replace(seen, files=tuple(each for each in seen.files if each.id != file)), seen.text)

    def approve(self, draft: int, text: str | None = None, *, delay_seconds: float = 0) -> OutboxEntry:
        """Commits the final bytes to the outbox. Nothing else in Alfred puts anything there."""
        store, now = self._store, self._pace.now()
        seen = self._open(draft)
        final = seen if text is None or text == seen.text else replace(seen, text=text, by_owner=True, unsupported=())
        if not final.text.strip() and not final.files:
            raise InputError("The reply is empty. Write something before you approve it.")
        outgoing = compose_reply(
            stored_mail(store, seen.message),
            seen.heading,
            final.text,
            now=now.astimezone(),
            attachments=store.drafts.file_contents(seen),
        )
        with store.transaction():
            self._open(draft)
            if final is not seen:
                final = store.drafts.add(final)
            store.drafts.set_state(final.id, "approved")
            return store.outbox.get(
                store.outbox.add(final, outgoing, approved=now, due=self._pace.later(delay_seconds))
            )

    def discard(self, draft: int) -> None:
        """The text stays among the message's earlier versions."""
        with self._store.transaction():
            self._store.drafts.set_state(self._open(draft).id, "discarded")

    def dismiss(self, message: int) -> None:
        """The message needs no reply after all."""
        self._store.messages.set_wants_draft(message, False)

    def restore(self, draft: int) -> Draft:
        """Makes an earlier version the open draft again."""
        with self._store.transaction():
            return self._store.drafts.add(replace(self._store.drafts.get(draft), state="open", note=""))

    def _open(self, draft: int) -> Draft:
        found = self._store.drafts.get(draft)
        if found.state != "open":
            raise InputError(_WHY_NOT_OPEN[found.state].format(note=found.note))
        return found


def _only_adds_to(before: str, after: str) -> bool:
    """Then the earlier version holds no word of its own, and need not be kept."""
    remaining = iter(after)
    return all(character in remaining for character in before)
