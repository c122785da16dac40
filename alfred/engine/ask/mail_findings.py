"""The mail as Alfred's tools see it: no spam, no secrets, and for a reader elsewhere nothing that must stay here."""

from collections.abc import Callable, Iterable

from alfred.domain.asking import Finding
from alfred.domain.mail import Mail
from alfred.engine.models.use import ModelUse
from alfred.errors import InputError
from alfred.mime.text.quotes import new_words
from alfred.mime.write.reply_heading import base_subject
from alfred.networks.loading import Networks
from alfred.notices import Notice, on_one_line
from alfred.retrieve.mail_ranking import Candidate, Query
from alfred.retrieve.question_words import terms_of
from alfred.retrieve.shared_words import rarity, share_held
from alfred.settings.choices import Settings
from alfred.store.store import Store
from alfred.text.masking import masked
from alfred.text.passing_days import with_dates
from alfred.text.voice import parts_of

_MOST_TERMS = 24
_BY_WORDS, _BY_MEANING = 40, 200
_THREAD_MESSAGES = 6
_SEARCHED_CHARACTERS, _READ_CHARACTERS, _LATER_CHARACTERS = 8000, 1500, 420


class MailFindings:
    def __init__(
        self, store: Store, use: ModelUse, networks: Networks, settings: Callable[[], Settings], *, leaves: bool
    ) -> None:
        self._store = store
        self._use = use
        self._networks = networks
        self._settings = settings
        self._leaves = leaves

    def search(self, question: str) -> list[Finding]:
        """Stretches of mail that may answer it, the likeliest first."""
        query = self.query(question)
        glances = {each.message: glance for each, glance in query.shortlist(self.candidates(query)).items()}
        mails = self._readable(glances)
        stretches = query.stretches({_candidate(each, mails[each]): glances[each] for each in glances if each in mails})
        return [self._finding(message, mails[message], text) for message, text in stretches]

    def likeliest_from(self, whom: str) -> list[int]:
        """The received message that those words most likely mean, if any shares one of them."""
        query = self.query(whom)
        candidates = {each.message: each for each in self.candidates(query)}
        received = [each for each in self._store.listings.summaries(list(candidates)) if not each.is_own]
        by_them = [each for each in received if share_held(query.rarities, each.sender.name or each.sender.address)]
        meant = query.shortlist([candidates[each.id] for each in by_them or received])
        best = next((each.message for each in meant if share_held(query.rarities, each.whole)), None)
        return [best, *self._store.conversations.same_senders(best, later=True)][-1:] if best else []

    def later_word(self, message: int) -> list[Finding]:
        """Its sender's last message in that conversation, if they wrote again."""
        later = self._readable(self._store.conversations.same_senders(message, later=True)[-1:])
        return [self._finding(each, mail, _words(mail)[:_LATER_CHARACTERS]) for each, mail in later.items()]

    def query(self, question: str) -> Query:
        index, terms = self._store.search, terms_of(question)[:_MOST_TERMS]
        among = max(index.size(), 1)
        holding = {term: index.count_holding(term.stem, term.is_prefix) for term in terms}
        rarities = {term: rarity(count, among) / rarity(1, among) for term, count in holding.items()}
        return Query(self._networks, question, rarities)

    def candidates(self, query: Query) -> list[Candidate]:
        """Mail of any age that shares its words, and recent mail that may only share its meaning.

        They are for ranking alone: masking hundreds of messages takes too long, so their secrets are still in them.
        """
        index = self._store.search
        matches = index.best_matches([(term.stem, term.is_prefix) for term in query.rarities], _BY_WORDS)
        mails = self._readable(dict.fromkeys([*matches, *index.newest(_BY_MEANING)]))
        return [_candidate(message, mail, hide=str) for message, mail in mails.items()]

    def conversation(self, message: int) -> list[Finding]:
        """That message and the last few others, oldest first."""
        self.require(message)
        others = self._store.conversations.members(message)[1 - _THREAD_MESSAGES :]
        summaries = sorted(self._store.listings.summaries([*others, message]), key=lambda each: each.received)
        mails = self._readable(each.id for each in summaries)
        return [self._finding(each, mail, _words(mail)[:_READ_CHARACTERS]) for each, mail in mails.items()]

    def described(self, notes: dict[int, str]) -> list[Finding]:
        """Those of the messages that may be shown, each with its note for an excerpt. The caller masks the notes."""
        return [self._finding(each, mail, notes[each]) for each, mail in self._readable(notes).items()]

    def may_show(self, messages: Iterable[int]) -> bool:
        wanted = set(messages)
        return self._readable(wanted).keys() == wanted

    def require(self, message: int) -> None:
        if not self.may_show([message]):
            raise InputError(Notice("ask.no_such_message", id=message))

    def _readable(self, messages: Iterable[int]) -> dict[int, Mail]:
        own = {each.casefold() for each in self._settings().own_addresses}
        mails = {each: self._store.messages.mail(each) for each in self._store.search.sources_among(list(messages))}
        return {
            message: mail
            for message, mail in mails.items()
            if not (self._leaves and self._use.must_stay_here(mail.parties - own))
        }

    def _finding(self, message: int, mail: Mail, excerpt: str) -> Finding:
        summary = self._store.listings.summaries([message])[0]
        person = mail.to[0] if summary.is_own and mail.to else summary.sender
        name, subject = masked((person.name or person.address)[:80]), masked(mail.subject)[:150]
        who = Notice("ask.you_to", name=name) if summary.is_own else name
        title = Notice("ask.message_title", who=who, day=summary.received.astimezone().date(), subject=subject)
        writer = f"I wrote to {name}" if summary.is_own else f"{name} wrote"
        written = (mail.date or summary.received.astimezone()).date()
        read_as = f"{writer}, on “{base_subject(subject)}”: {with_dates(excerpt, written)}"
        return Finding(on_one_line(title), excerpt, message, mail.message_id, read_as=read_as)


def _candidate(message: int, mail: Mail, hide: Callable[[str], str] = masked) -> Candidate:
    return Candidate(message, " ".join(map(str, (mail.sender, *mail.to))), hide(mail.subject), _words(mail, hide))


def _words(mail: Mail, hide: Callable[[str], str] = masked) -> str:
    words = hide((new_words(mail.text) or mail.text)[: 2 * _SEARCHED_CHARACTERS])[:_SEARCHED_CHARACTERS]
    parts = parts_of(words, mail.sender.name)
    return f"{parts.body}\n\n{parts.sign_off}".strip()
