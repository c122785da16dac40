"""What the standard headers say about a message."""

import re

from alfred.domain.mail import Mail

_COMMENT_OR_QUOTE = re.compile(r'\([^()]*\)|"[^"]*"')
_RESULT = re.compile(r"(?:^|;)\s*(spf|dkim|dmarc)\s*=\s*(\w+)")
_NO_REPLY = re.compile(
    r"(?:^|[-_.+])(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|ne[-_.]?pas[-_.]?repondre|no[-_.]?responder"
    r"|nao[-_.]?responda|mailer-daemon)|^(?:postmaster|bounces?|notifications?)(?:$|[-+])"
)


def failed_authentication(mail: Mail) -> bool:
    """Whether the receiving server found that the message is not from where it claims.

    A sender can write these headers too. So a pass never earns trust, and only the topmost header, which is the
    provider's if it adds one, can excuse a failure.
    """
    headers = [_results(value) for name, value in mail.headers if name == "authentication-results"]
    if not headers or ("dmarc", "pass") in headers[0]:
        return False
    if any(("dmarc", "fail") in results for results in headers):
        return True
    return bool(headers[0] & {("spf", "fail"), ("spf", "softfail")}) and ("dkim", "pass") not in headers[0]


def flagged_by_provider(mail: Mail) -> bool:
    """Only a flag counts. "Not spam" is what a spammer would write himself."""
    if any(
        mail.header(name).lower().startswith(("yes", "true")) for name in ("x-spam-flag", "x-spam-status", "x-spam")
    ):
        return True
    return mail.header("x-ms-exchange-organization-scl").strip() in {"5", "6", "7", "8", "9"}


def is_list_mail(mail: Mail) -> bool:
    listed = mail.header("list-id") or mail.header("list-unsubscribe") or mail.header("list-post")
    return bool(listed) or mail.header("precedence").strip().lower() in {"bulk", "list", "junk"}


def is_automatic(mail: Mail) -> bool:
    """A bounce, an automatic reply, or other mail that says a program sent it."""
    return bool(
        mail.bounce
        or mail.header("auto-submitted").partition(";")[0].strip().lower() not in {"", "no"}
        or mail.header("x-autoreply")
        or mail.header("x-autorespond")
        or mail.header("precedence").strip().lower() == "auto_reply"
        or mail.header("return-path").strip() == "<>"
    )


def takes_no_replies(mail: Mail) -> bool:
    """A web form writes from a no-reply address, but puts its visitor in Reply-To."""
    recipients = mail.reply_to or (mail.sender,)
    return all(_NO_REPLY.search(each.address.lower().rpartition("@")[0]) for each in recipients)


def _results(header: str) -> set[tuple[str, str]]:
    return set(_RESULT.findall(_COMMENT_OR_QUOTE.sub("", header[:4000].lower())))
