"""What speaks for or against a message, apart from its wording."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from alfred.domain.mail import Mail
from alfred.domain.verdict import SenderFacts
from alfred.learning.domains import domain_of, host_of, imitated_site, is_mailbox_provider, site_of
from alfred.learning.header_signs import (
    failed_authentication,
    flagged_by_provider,
    is_automatic,
    is_list_mail,
    takes_no_replies,
)

_PROGRAM = re.compile(
    r"\.(?:exe|scr|pif|com|bat|cmd|cpl|msi|hta|lnk|jar|jse|vb[se]|wsf|ps1|reg|apk|iso)[. ]*$", re.IGNORECASE
)
_SHOWN_HOST = re.compile(r"(?:https?://|(?=www\.))([\w-]+(?:\.[\w-]+)+)(?:[/?#]\S*)?", re.IGNORECASE)
_ADDRESS_IN_NAME = re.compile(r"\w@([\w-]+(?:\.[\w-]+)+)")
_NUMERIC_HOST = re.compile(r"(?!10\.|127\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.)\d+(?:\.\d+){3}")
_MOST_LINKS = 100
_LONGEST_PREVIEW = 300  # honest mail hides a line or two, for the inbox to show beside the subject


@dataclass(frozen=True, slots=True)
class Clue:
    text: str  # one sentence for the owner
    weight: float = 0.0  # added to the spam filter's margin
    warns: bool = False  # deserves a warning, however harmless the wording


@dataclass(frozen=True, slots=True)
class SenderEvidence:
    clues: tuple[Clue, ...]
    acquaintance: Clue | None  # the owner knows this sender or conversation
    affiliation: Clue | None  # the owner knows the sender's organisation
    forgery: Clue | None  # the sender may not be who they seem
    unanswerable: Clue | None  # nobody is waiting for the owner's reply


def sender_evidence(mail: Mail, facts: SenderFacts) -> SenderEvidence:
    site = site_of(domain_of(mail.sender.address))
    known_sites = {site_of(domain) for domain in (*facts.written_domains, *map(domain_of, facts.own_addresses))}
    forgery = _forgery(mail, facts, site, known_sites)
    acquaintance = _acquaintance(mail, facts)
    affiliation = None if forgery or acquaintance else _affiliation(mail, facts, site, known_sites)
    unanswerable = _unanswerable(mail, facts)
    clues = (acquaintance, affiliation, forgery, *_sender_clues(mail, facts, site), *_content_clues(mail, site))
    return SenderEvidence(tuple(filter(None, (*clues, unanswerable))), acquaintance, affiliation, forgery, unanswerable)


def _acquaintance(mail: Mail, facts: SenderFacts) -> Clue | None:
    if facts.answered:
        return Clue("You have answered it.", -1.0)
    if facts.written_to:
        return Clue(f"You have written to {mail.sender.address}.", -1.0)
    if facts.in_own_thread:
        return Clue("It belongs to a conversation in which you wrote.", -1.0)
    return None


def _affiliation(mail: Mail, facts: SenderFacts, site: str, known_sites: set[str]) -> Clue | None:
    # Spam likes to pose as the owner, so the owner's own address vouches for nothing.
    if not site or site not in known_sites or is_mailbox_provider(site):
        return None
    if mail.sender.address.lower() in map(str.lower, facts.own_addresses):
        return None
    if any(site == site_of(domain_of(address)) for address in facts.own_addresses):
        return Clue(f"It comes from your own domain, {site}.", -0.3)
    return Clue(f"You have written to others at {site}.", -0.3)


def _forgery(mail: Mail, facts: SenderFacts, site: str, known_sites: set[str]) -> Clue | None:
    stranger = not facts.written_to and site not in known_sites
    if stranger and (imitated := imitated_site(site, known_sites)):
        return Clue(f"The sender's domain, {site}, looks like {imitated} but is not.", 0.4, warns=True)
    if failed_authentication(mail):
        text = f"Your mail provider could not confirm that it comes from {site or 'its sender'}."
        # A discussion list edits what it passes on, which breaks an honest sender's signature.
        return Clue(text, 0.15) if mail.header("list-post") else Clue(text, 0.4, warns=True)
    return None


def _sender_clues(mail: Mail, facts: SenderFacts, site: str) -> Iterator[Clue]:
    if flagged_by_provider(mail):
        yield Clue("Your mail provider flagged it as spam.", 0.4, warns=True)
    if facts.written_to or is_list_mail(mail):
        return  # lists and web services put their members' names on their own addresses
    name, address = mail.sender.name, mail.sender.address.lower()
    if facts.addresses_for_name and address not in map(str.lower, facts.addresses_for_name):
        yield Clue(f"You know {name[:60]} as {facts.addresses_for_name[0]}, but this comes from {address}.", 0.25)
    elif site and (claimed := _ADDRESS_IN_NAME.search(name[:200])) and site_of(claimed[1]) != site:
        yield Clue(f"The sender's name shows an address at {claimed[1]}, but it comes from {site}.", 0.25)
    for other in mail.reply_to[:1]:
        elsewhere = site_of(domain_of(other.address))
        if site and elsewhere != site and is_mailbox_provider(elsewhere):
            yield Clue(f"Replies would go to {other.address}, not to the sender.", 0.15)


def _content_clues(mail: Mail, site: str) -> Iterator[Clue]:
    if program := next((file.name for file in mail.attachments if _PROGRAM.search(file.name)), ""):
        yield Clue(f"The attachment “{program[-60:]}” is a program.", 0.4, warns=True)
    if link := _misleading_link(mail, site):
        yield link
    if not is_list_mail(mail) and sum(map(str.isalpha, mail.hidden_text[:5000])) > _LONGEST_PREVIEW:
        yield Clue("It holds text that is hidden from you.", 0.2)


def _misleading_link(mail: Mail, site: str) -> Clue | None:
    counts_clicks = is_list_mail(mail)  # through a mailing service, so its links never go where they say
    for link in mail.links[:_MOST_LINKS]:
        host = host_of(link.target)
        if _NUMERIC_HOST.fullmatch(host):
            return Clue("A link leads to a bare network address instead of a named site.", 0.2)
        shown = _SHOWN_HOST.fullmatch(link.text.strip()[:300])
        if host and shown and not counts_clicks and site_of(shown[1]) != site_of(host):
            # A sender who shows their own site is more likely counting clicks than posing as another.
            weight = 0.15 if site_of(shown[1]) == site else 0.35
            return Clue(f"A link shows {shown[1]} but leads to {site_of(host)}.", weight)
    return None


def _unanswerable(mail: Mail, facts: SenderFacts) -> Clue | None:
    if is_automatic(mail):
        return Clue("It was sent automatically.")
    if is_list_mail(mail):
        return Clue("It was sent to a mailing list.")
    if takes_no_replies(mail):
        return Clue("It comes from an address that takes no replies.")
    own = {address.lower() for address in facts.own_addresses}
    if own & {each.address.lower() for each in mail.cc} and not own & {each.address.lower() for each in mail.to}:
        return Clue("You are only in Cc.")
    return None
