"""Which messages get a draft without the owner asking."""

from datetime import datetime, timedelta

from alfred.domain.mail import Mail
from alfred.mime.reply_heading import reply_heading
from alfred.settings.choices import Settings
from alfred.store.messages import Standing
from alfred.store.store import Store

_AGE_LIMIT = timedelta(days=14)


def is_draftable(store: Store, settings: Settings, account: str, mail: Mail) -> bool:
    known = [each for each in settings.accounts if each.address == account]
    has_recipient = bool(known and reply_heading(mail, known[0]).to)
    return has_recipient and "never_draft" not in store.rules.for_sender(mail.sender.address)


def queue_for_drafting(
    store: Store, settings: Settings, standing: Standing, mail: Mail, now: datetime, *, wants_answer: bool
) -> None:
    """Puts the message in the drafting queue or takes it out. Call this inside a transaction."""
    message = standing.id
    wanted = (
        wants_answer
        and standing.present
        and standing.role != "archive"
        and not standing.answered
        and standing.received_at >= (now - _AGE_LIMIT).timestamp()
        and is_draftable(store, settings, standing.account, mail)
        and not store.drafts.versions(message)
        and not store.conversations.owner_wrote_since(message)
        and not store.conversations.has_later_mail_to_answer(message)
    )
    store.messages.set_wants_draft(message, wanted)
    if not wanted:
        return
    # One answer to a person's newest message is enough. A draft that the owner has touched stays.
    for earlier in store.conversations.earlier_from_same_sender(message):
        draft = store.drafts.open_for(earlier)
        if draft is None or not draft.by_owner:
            store.drafts.retire(earlier, "The sender has written again since.")
