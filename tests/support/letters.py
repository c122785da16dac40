"""Small messages for tests."""

import email
import email.policy
import itertools
from email.message import EmailMessage

SCAM = {
    "sender": "Prize Department <claims@lucky-draw-intl.example>",
    "subject": "YOU HAVE WON $2,500,000!!!",
    "body": "Congratulations! Your email address has won $2,500,000 in our international lottery. To claim your "
    "prize, send your bank details and a processing fee of $150 within 48 hours.",
}
INQUIRY = {
    "sender": "Priya Raman <priya@raman-bakery.example>",
    "subject": "Referred by Tom Ellis",
    "body": "Hello Robin,\n\nTom Ellis recommended you. We run two bakeries and are thinking about a third. Do you "
    "take on projects of that size, and would you be open to a short call?\n\nPriya",
}
COMPLAINT = {
    "sender": "Dan Okafor <dan@okafor-print.example>",
    "subject": "The report is late again",
    "body": "Robin, this is the second time the report has been late, and I am really disappointed. I had nothing to "
    "show my board. What went wrong?\n\nDan",
}
NOTICE = {
    "sender": "Ana Silva <ana@silva-design.example>",
    "subject": "Office closed on Friday",
    "body": "Hi Robin, just so you know, our office is closed on Friday. No need to reply.\n\nAna",
}
_numbers = itertools.count(1)


def letter(content, to="owner@example.org", *, files=(), **headers):
    """Headers are given as `Reply_To=...`; None leaves one out. `files` holds (name, bytes) pairs."""
    message = EmailMessage(policy=email.policy.SMTP)
    fields = {
        "From": content["sender"],
        "To": to,
        "Subject": content["subject"],
        "Date": "Tue, 03 Nov 2026 09:15:00 +0000",
        "Message_ID": f"<letter-{next(_numbers)}@mail.example>",
    }
    for name, value in (fields | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(content["body"])
    for name, data in files:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


def parsed(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def subjects(mailbox, folder="INBOX"):
    """Of the messages there that are not flagged as deleted. One that leaves as it is fetched has no content."""
    return [parsed(raw)["Subject"] for _, flags, raw in mailbox.messages(folder) if raw and "\\Deleted" not in flags]
