"""Works out who wrote a message, who should get the answer, and which of the owner's addresses it reached.

Headers and text can be forged, and so can all of this. It earns a sender no more trust than their From would.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from alfred.domain.mail import Address, Mail, Origin
from alfred.mime.domains import domain_of, is_mailbox_provider, site_of
from alfred.mime.formats.form_fields import FormFields, form_fields
from alfred.mime.parse.addresses import read_addresses
from alfred.mime.standard_headers import is_automatic, is_circular, is_list_mail, is_robot, takes_no_replies
from alfred.mime.text.visible import visible_line
from alfred.mime.write.sendable import sendable_address

_DELIVERY_HEADERS = (
    *("x-original-to", "delivered-to", "x-delivered-to", "envelope-to", "x-envelope-to", "resent-to"),
    *("x-forwarded-for", "x-forwarded-to", "x-gm-original-to"),
)
_ADDRESS = re.compile(r"[^\s<>,;:?]{1,64}@[^\s<>,;?]{1,255}")
_VIA = re.compile(r"'?(.+?)'? via .+")  # how a list names the member whose address it has replaced by its own


def origin_of(mail: Mail, own_addresses: Collection[str]) -> Origin:
    own = _Own(mail, own_addresses)
    sender = mail.sender
    reply_to = [each for each in usable(mail.reply_to) if not own.has(each.address)]
    if group := _own_group(mail, own):
        sender = _member(mail, group, reply_to)
        reply_to = [each for each in reply_to if address_key(each.address) != group]
        if not own.shares_site(sender.address) or own.has(group):
            own.reached.append(group)
            visitor = _visitor(mail, sender, reply_to, own)
            return visitor or Origin(sender, _answerable(reply_to or [sender], own), tuple(own.reached), "group")
    elif not mail.header("list-post") and (visitor := _visitor(mail, sender, reply_to, own)):
        return visitor
    if owned(sender.address, own.listed):  # the owner adds to what they wrote
        others = (_answerable(each, own) for each in (mail.to, reply_to, mail.cc))
        return Origin(sender, next(filter(None, others), tuple(usable(mail.to)[:1])), tuple(own.reached))
    reply_to = [each for each in usable(mail.reply_to) if not own.has(each.address)]
    return Origin(mail.sender, _answerable(reply_to or [mail.sender], own), tuple(own.reached))


def usable(people: Iterable[Address]) -> list[Address]:
    """Those who can be written to, each once."""
    found: dict[str, Address] = {}
    for person in people:
        if sendable_address(person.address):
            found.setdefault(address_key(person.address), Address(visible_line(person.name), person.address.strip()))
    return list(found.values())


def owned(address: str, own: Collection[str]) -> str | None:
    """Which of the keys `own` the address delivers to: itself, or itself without a "+tag"."""
    key = address_key(address)
    if key not in own and "+" in key:
        local, _, domain = key.rpartition("@")
        key = f"{local.partition('+')[0]}@{domain}"
    return key if key in own else None


@lru_cache(maxsize=4096)
def address_key(address: str) -> str:
    return (sendable_address(address) or address).lower()


class _Own:
    """The owner's addresses: those in the settings, and those through which this message came."""

    def __init__(self, mail: Mail, listed: Collection[str]) -> None:
        self.listed, self._sites = _keys_and_sites(tuple(listed))
        named = [each.address for each in (*mail.to, *mail.cc) if owned(each.address, self.listed)]
        deliveries = [field for field in mail.headers if field[0] in _DELIVERY_HEADERS]
        values = [value for _, value in sorted(deliveries, key=lambda field: _DELIVERY_HEADERS.index(field[0]))]
        # A list's server notes its own delivery too, and a forger could name anybody.
        not_own = {_list_address(mail), *(address_key(each.address) for each in (mail.sender, *mail.reply_to))}
        delivered = [address_key(each) for value in values for each in _ADDRESS.findall(value[:2000])]
        delivered = [each for each in delivered if each not in not_own or owned(each, self.listed)]
        self.reached = list(dict.fromkeys([*map(address_key, named), *delivered]))

    def has(self, address: str) -> bool:
        return bool(owned(address, self.listed)) or address_key(address) in self.reached

    def shares_site(self, address: str) -> bool:
        return site_of(domain_of(address)) in self._sites


@lru_cache(maxsize=8)
def _keys_and_sites(addresses: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    keys = frozenset(map(address_key, addresses))
    return keys, frozenset(site for each in keys if not is_mailbox_provider(site := site_of(domain_of(each))))


def _list_address(mail: Mail) -> str:
    posted = _ADDRESS.search(mail.header("list-post") or mail.header("mailing-list"))
    named = re.search(r"<([^.<>]+)\.([^<>]+)>", mail.header("list-id"))
    return address_key(posted[0] if posted else f"{named[1]}@{named[2]}" if named else "")


def _own_group(mail: Mail, own: _Own) -> str:
    """A firm's address that is run as a list."""
    address = _list_address(mail) if is_list_mail(mail) else ""
    return address if address and (owned(address, own.listed) or own.shares_site(address)) else ""


def _member(mail: Mail, group: str, reply_to: list[Address]) -> Address:
    if address_key(mail.sender.address) != group:
        return mail.sender
    name = via[1] if (via := _VIA.fullmatch(mail.sender.name[:200])) else mail.sender.name
    originals = [*read_addresses(mail.header("x-original-from")), *read_addresses(mail.header("x-original-sender"))]
    others = [each for each in usable([*originals, *reply_to]) if address_key(each.address) != group]
    return Address(others[0].name or name, others[0].address) if others else Address(name, mail.sender.address)


def _visitor(mail: Mail, sender: Address, reply_to: list[Address], own: _Own) -> Origin | None:
    """A web form sends under its own address, and names its visitor in Reply-To or only in the text."""
    is_own = bool(owned(sender.address, own.listed))
    if mail.bounce or (is_own and not own.reached):  # the latter is mail that the owner sent
        return None
    is_inside, site = is_own or own.shares_site(sender.address), site_of(domain_of(sender.address))

    def is_outsider(address: str) -> bool:
        is_elsewhere = site_of(domain_of(address)) != site or (is_mailbox_provider(site) and address != sender.address)
        return is_elsewhere and not (own.has(address) or own.shares_site(address) or takes_no_replies(address))

    named = [each for each in reply_to if is_outsider(each.address)]
    by_program = is_own or is_robot(sender.address) or is_automatic(mail)
    if not (named or by_program or is_inside or is_list_mail(mail) or "@" in mail.text[:2000]):
        return None
    # A colleague who passes on somebody's details is still the one to answer.
    is_service = not (is_inside or is_mailbox_provider(site) or mail.in_reply_to or is_circular(mail))
    is_relayed = by_program or is_service
    fields = form_fields(mail.text) if len(named) == 1 or (is_relayed and not named) else FormFields()
    if len(named) == 1:
        visitor = named[0]
        is_borne_out = address_key(fields.address) == address_key(visitor.address)
        signs_for_them = by_program and not is_list_mail(mail) and _is_in(visitor.name, f"{sender.name} {mail.text}")
        if (is_inside and (by_program or not mail.in_reply_to)) or is_borne_out or signs_for_them:
            author = Address(_visitors_name(visitor, fields, sender, mail.text), visitor.address)
            return Origin(author, (author,), tuple(own.reached), "form")
    is_filled_in = fields.is_enquiry or (is_inside and by_program)
    if not named and is_filled_in and is_relayed and sendable_address(fields.address) and is_outsider(fields.address):
        author = Address(fields.name, fields.address)
        return Origin(author, (author,), tuple(own.reached), "form", is_from_text=True)
    return None


def _visitors_name(visitor: Address, fields: FormFields, sender: Address, text: str) -> str:
    """A name in a header may be the form's or a department's. A person's is borne out by the text or the address."""
    names = (visitor.name, sender.name, *re.findall(r"\((.+)\)", sender.name[:200]))
    witness = f"{text.partition('-- ')[0]} {visitor.address}"
    return fields.name or next((name for name in names if _is_in(name, witness)), "")


def _is_in(name: str, text: str) -> bool:
    folded = text[:5000].casefold()
    return bool(name) and all(each in folded for each in name.casefold().split())


def _answerable(people: Iterable[Address], own: _Own) -> tuple[Address, ...]:
    return tuple(each for each in usable(people) if not own.has(each.address) and not takes_no_replies(each.address))
