"""The mail as Alfred's tools see it: no spam, no secrets, and for a reader elsewhere nothing that must stay here."""

from collections.abc import Callable, Iterable

from alfred.domain.asking import Finding
from alfred.domain.mail import Mail
from alfred.domain.records import MessageSummary
from alfred.engine.intake import stored_mail
from alfred.engine.model_use import ModelUse
from alfred.errors import InputError
from alfred.learning.asks import without_orders_to_machines
from alfred.mime.quotes import new_words
from alfred.retrieve.mail_ranking import Candidate, Query
from alfred.retrieve.question_words import terms_of
from alfred.retrieve.shared_words import rarity
from alfred.settings.choices import Settings
from alfred.store.store import Store
from alfred.text.masking import masked
from alfred.text.voice import parts_of

_MOST_TERMS = 24
_BY_WORDS, _BY_MEANING, _FOUND = 40, 200, 3
_THREAD_MESSAGES = 6
_SEARCHED_CHARACTERS, _READ_CHARACTERS, _LATER_CHARACTERS = 8000, 1500, 420


class MailFindings:
    def __init__(self, store: Store, use: ModelUse, settings: Callable[[], Settings], *, leaves: bool) -> None:
        self._store = store
        self._use = use
        self._settings = settings
        self._leaves = leaves

    def search(self, question: str) -> list[Finding]:
        query = self.query(question)
        excerpts = {each.message: each.excerpt for each in query.answering(self.candidates(query))[:_FOUND]}
        order = list(excerpts)
        if order:  # the sender may since have taken it back
            order[1:1] = self._store.conversations.same_senders(order[0], later=True)[-1:]
        return [
            self._finding(each, mail, excerpts.get(each) or _words(mail)[:_LATER_CHARACTERS])
            for each, mail in self._readable(dict.fromkeys(order)).items()
        ]

    def query(self, question: str) -> Query:
        index, terms = self._store.search, terms_of(question)[:_MOST_TERMS]
        among = max(index.size(), 1)
        holding = {term: index.count_holding(term.stem, term.is_prefix) for term in terms}
        return Query(question, {term: rarity(count, among) / rarity(1, among) for term, count in holding.items()})

    def candidates(self, query: Query) -> list[Candidate]:
        """Mail of any age that shares its words, and recent mail that may only share its meaning."""
        index = self._store.search
        matches = index.best_matches([(term.stem, term.is_prefix) for term in query.rarities], _BY_WORDS)
        mails = self._readable(dict.fromkeys([*matches, *index.newest(_BY_MEANING)]))
        return [self._candidate(each, mails[each.id]) for each in self._store.listings.summaries(list(mails))]

    def conversation(self, message: int) -> list[Finding]:
        """That message and the last few others, oldest first."""
        self.require(message)
        others = self._store.conversations.members(message)[1 - _THREAD_MESSAGES :]
        summaries = sorted(self._store.listings.summaries([*others, message]), key=lambda each: each.received)
        mails = self._readable(each.id for each in summaries)
        return [self._finding(each, mail, _words(mail)[:_READ_CHARACTERS]) for each, mail in mails.items()]

    def described(self, notes: dict[int, str]) -> list[Finding]:
        """Those of the messages that may be shown, each with its note for an excerpt."""
        return [self._finding(each, mail, masked(notes[each])) for each, mail in self._readable(notes).items()]

    def may_show(self, messages: Iterable[int]) -> bool:
        wanted = set(messages)
        return self._readable(wanted).keys() == wanted

    def require(self, message: int) -> None:
        if not self.may_show([message]):
            raise InputError(f"There is no message m{message} to read. Search for it first.")

    def _readable(self, messages: Iterable[int]) -> dict[int, Mail]:
        own = {each.casefold() for each in self._settings().own_addresses}
        mails = {each: stored_mail(self._store, each) for each in self._store.search.without_spam(list(messages))}
        return {
            message: mail
            for message, mail in mails.items()
            if not (self._leaves and self._use.must_stay_here(mail.parties - own))
        }

    def _finding(self, message: int, mail: Mail, excerpt: str) -> Finding:
        summary = self._store.listings.summaries([message])[0]
        person = mail.to[0] if summary.is_own and mail.to else mail.sender
        who = f"{'You to ' * summary.is_own}{(person.name or person.address)[:80]}"
        title = f"{masked(who)}, {summary.received.astimezone():%a %d %b %Y}, “{masked(mail.subject)[:150]}”"
        return Finding(" ".join(title.split()), excerpt, message, mail.message_id)

    def _candidate(self, summary: MessageSummary, mail: Mail) -> Candidate:
        people = str(mail.sender), " ".join(map(str, mail.to))
        before, after = (self._store.conversations.same_senders(summary.id, later=each) for each in (False, True))
        return Candidate(
            summary.id, *people, masked(mail.subject), _words(mail), summary.is_own, bool(before), bool(after)
        )


def _words(mail: Mail) -> str:
    words = masked((new_words(mail.text) or mail.text)[: 2 * _SEARCHED_CHARACTERS])[:_SEARCHED_CHARACTERS]
    parts = parts_of(without_orders_to_machines(words), mail.sender.name)
    return f"{parts.body}\n\n{parts.sign_off}".strip()
