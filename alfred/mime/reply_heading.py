"""Internal. Chooses who a reply is from and to, and its subject."""

import re
from collections.abc import Collection, Iterable, Iterator

from alfred.domain.account import Account
from alfred.domain.mail import Address, Mail, ReplyHeading
from alfred.mime.sendable import sendable_address
from alfred.mime.visible import visible_line

_DELIVERY_HEADERS = ("x-original-to", "delivered-to", "x-delivered-to", "envelope-to", "x-envelope-to", "resent-to")
_ADDRESS_SEPARATORS = re.compile(r"[\s<>,;]+")

_REPLY_WORDS = (
    "re|aw|antw|antwort|sv|svar|vs|odp|res|rif|réf|rép|ynt|atb|vá|απ|σχετ|отв|ответ|відп|השב|رد"
    "|回复|回覆|答复|答覆|回信|返信|회신|답장"
)
_FORWARD_WORDS = "fwd?|wg|tr|rv|enc|vb|vl|pd|doorst|ilt|πρθ|пересл|转发|轉發|轉寄|転送|전달"
_COUNT_AND_COLON = r" ?(?:\[\d{1,3}\]|\(\d{1,3}\)|\^\d{1,3})? ?[:：] ?"
# Italian Outlook writes "R:" and "I:". In lower case, one letter is more likely part of the subject.
_REPLY_PREFIXES = re.compile(rf"(?:(?:{_REPLY_WORDS}|(?-i:R)(?=: )){_COUNT_AND_COLON})*+", re.IGNORECASE)
_ALL_PREFIXES = re.compile(
    rf"(?:(?:{_REPLY_WORDS}|{_FORWARD_WORDS}|(?-i:[RI])(?=: )){_COUNT_AND_COLON})*+", re.IGNORECASE
)
_LIST_TAG = re.compile(r"(?:\[[^\[\]]{1,40}\] ?)?")


def reply_heading(
    mail: Mail, account: Account, *, reply_all: bool = False, own_addresses: Collection[str] = ()
) -> ReplyHeading:
    """`own_addresses` are the owner's addresses beyond this account. With nobody to write to, `to` is empty."""
    own = {_key(address) for address in (*account.addresses, *own_addresses)}

    def others(people: Iterable[Address]) -> list[Address]:
        return [person for person in _usable(people) if _owned(person.address, own) is None]

    if _owned(mail.sender.address, own) is None:
        to = others(mail.reply_to) or others([mail.sender])
    else:
        # A web form writes from the owner to the owner, and names the visitor in Reply-To.
        to = others(mail.to) or others(mail.reply_to) or others(mail.cc) or _usable(mail.to)[:1]
    cc = _usable([*to, *others([*mail.to, *mail.cc])])[len(to) :] if reply_all and to else []
    return ReplyHeading(
        sender=Address(account.name, _receiving_address(mail, account)),
        to=tuple(to),
        cc=tuple(cc),
        subject=f"Re: {_without_prefixes(mail.subject, _REPLY_PREFIXES)}".strip(),
    )


def base_subject(subject: str) -> str:
    """The subject without its reply and forward prefixes. A list's [tag] stays."""
    return _without_prefixes(subject, _ALL_PREFIXES)


def _without_prefixes(subject: str, prefixes: re.Pattern[str]) -> str:
    subject = prefixes.sub("", visible_line(subject), count=1)
    untagged = _LIST_TAG.sub("", subject, count=1)
    tag = subject[: len(subject) - len(untagged)]
    return (tag + prefixes.sub("", untagged, count=1).removeprefix(tag)).strip()


def _receiving_address(mail: Mail, account: Account) -> str:
    addresses = {_key(address): address for address in account.addresses}
    for candidate in _named_addresses(mail):
        if key := _owned(candidate, addresses):
            return addresses[key]
    return account.address


def _named_addresses(mail: Mail) -> Iterator[str]:
    yield mail.sender.address  # the owner goes on under the address they began with
    for person in (*mail.to, *mail.cc):
        yield person.address
    for wanted in _DELIVERY_HEADERS:
        for name, value in mail.headers:
            if name == wanted:
                yield from _ADDRESS_SEPARATORS.split(value)


def _usable(people: Iterable[Address]) -> list[Address]:
    """Those who can be written to, each once."""
    found: dict[str, Address] = {}
    for person in people:
        if sendable_address(person.address):
            found.setdefault(_key(person.address), Address(visible_line(person.name), person.address.strip()))
    return list(found.values())


def _owned(address: str, own: Collection[str]) -> str | None:
    """Which of `own` the address delivers to: itself, or itself without a "+tag"."""
    key = _key(address)
    local, _, domain = key.rpartition("@")
    return next((form for form in (key, f"{local.partition('+')[0]}@{domain}") if form in own), None)


def _key(address: str) -> str:
    return (sendable_address(address) or address).lower()
