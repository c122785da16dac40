"""What one draft may draw on. A message counts only if everyone who will get the reply was a party to it."""

from datetime import date
from functools import cached_property, lru_cache

from alfred.domain.mail import Address, Mail, ReplyHeading
from alfred.domain.replies import Origin, Passage, Voice
from alfred.engine.sources.knowledge import Knowledge
from alfred.graphs.context import Earlier
from alfred.mime.text.quotes import new_words
from alfred.mime.write.reply_heading import base_subject
from alfred.networks.loading import Networks
from alfred.notices import Notice
from alfred.retrieve.changes_of_plan import still_standing
from alfred.retrieve.fragments import short_fragments
from alfred.store.store import Store
from alfred.text.edits import TIMES_FOR_A_PREFERENCE
from alfred.text.language import detect_language
from alfred.text.masking import masked
from alfred.text.passing_days import names_a_day_gone_by
from alfred.text.sentences import sentences_of
from alfred.text.voice import SentLetter, learn_voice, parts_of

_THREAD_MESSAGES = 6
_LETTERS_TO_THEM, _LETTERS_TO_ANYONE = 20, 40
_MOST_CHARACTERS = 2000  # of one letter
_MOST_SENT_PASSAGES, _SENT_PASSAGES_A_SEARCH = 80, 4


class DraftSources:
    """Everything that it hands out has its secrets masked."""

    def __init__(
        self, store: Store, knowledge: Knowledge, networks: Networks, message: int, heading: ReplyHeading, today: date
    ) -> None:
        self._store = store
        self._knowledge = knowledge
        self._networks = networks
        self._today = today
        self._standing = store.messages.state(message)
        self._owner_name = heading.sender.name
        self._recipient = heading.to[0].address
        self._readers = {each.address.casefold() for each in heading.recipients}
        self._voices: dict[str, Voice] = {}

    def thread(self) -> list[Earlier]:
        return [Earlier(_title(mail, by_owner), _words(mail), by_owner) for mail, by_owner in self._thread.values()]

    def senders(self) -> set[str]:
        """Everyone whose mail, or mail to whom, the draft may show to a model."""
        return self._readers | {mail.sender.address for mail, _ in self._thread.values()}

    def search(self, query: str) -> list[Passage]:
        matcher = self._networks.matcher
        closest = sorted(self._own_passages, key=lambda each: -matcher.likeness(query, str(each)))
        return [*closest[:_SENT_PASSAGES_A_SEARCH], *self._knowledge.search(query, self._readers)]

    def voice(self, language: str) -> Voice:
        if language not in self._voices:
            recent = self._store.earlier_mail.recent(self._standing.account, _LETTERS_TO_ANYONE)
            self._voices[language] = learn_voice(
                self._letters(list(self._sent_to_them.values())),
                self._letters([self._store.messages.mail(each) for each in recent]),
                language,
                self._store.edits.preferences(TIMES_FOR_A_PREFERENCE, self._recipient),
            )
        return self._voices[language]

    @cached_property
    def _thread(self) -> dict[int, tuple[Mail, bool]]:
        """References can be forged, so belonging to the thread is not enough."""
        earlier = self._store.earlier_mail.before(self._standing.id, _THREAD_MESSAGES)
        mails = {message: (self._store.messages.mail(message), by_owner) for message, by_owner in earlier}
        return {message: pair for message, pair in mails.items() if self._all_have_read(message, pair[0])}

    @cached_property
    def _sent_to_them(self) -> dict[int, Mail]:
        mentioning = self._store.search.sent_mentioning(self._recipient, 2 * _LETTERS_TO_THEM)
        mails = ((message, self._store.messages.mail(message)) for message in mentioning)
        return dict([pair for pair in mails if self._all_have_read(*pair)][:_LETTERS_TO_THEM])

    @cached_property
    def _own_passages(self) -> list[Passage]:
        """Only the owner's statements: what a sender wrote is never a fact."""
        in_thread = {message: mail for message, (mail, by_owner) in reversed(self._thread.items()) if by_owner}
        letters = in_thread | self._sent_to_them
        said = {
            message: sentences_of(parts_of(_words(mail), self._owner_name).body) for message, mail in letters.items()
        }
        said |= zip(in_thread, still_standing([said[message] for message in in_thread]), strict=True)
        passages = []
        for message, mail in letters.items():
            origin: Origin = "thread" if message in in_thread else "sent"
            written = mail.date and mail.date.date()
            statements = " ".join(_ended(each) for each in said[message] if self._still_states(each, written))
            passages += [
                Passage(origin, _title(mail, True), _topic(mail), fragment, written=written)
                for fragment in short_fragments(statements)
            ]
        return passages[:_MOST_SENT_PASSAGES]

    def _still_states(self, sentence: str, written: date | None) -> bool:
        is_outdated = written and names_a_day_gone_by(sentence, written, self._today)
        return not sentence.endswith(("?", "？")) and not is_outdated

    def _all_have_read(self, message: int, mail: Mail) -> bool:
        author = self._store.listings.summaries([message])[0].sender.address.casefold()
        return self._readers <= mail.parties | {author} and not mail.problem and mail.protection != "encrypted"

    def _letters(self, mails: list[Mail]) -> list[SentLetter]:
        return [_letter(self._networks, mail.to[0], _opening(mail), self._owner_name) for mail in mails if mail.to]


@lru_cache(maxsize=2 * (_LETTERS_TO_THEM + _LETTERS_TO_ANYONE))  # each draft reads the same recent letters
def _letter(networks: Networks, recipient: Address, opening: str, owner_name: str) -> SentLetter:
    words = masked(opening)[:_MOST_CHARACTERS]
    return SentLetter(
        recipient=recipient.address.casefold(),
        first_name=networks.names.first_name(recipient.name),
        parts=parts_of(words, owner_name),
        language=detect_language(words),
    )


def _ended(sentence: str) -> str:
    """Or the items of a list would run into one another."""
    return f"{sentence}." if sentence[-1].isalnum() else sentence


def _words(mail: Mail) -> str:
    return masked(_opening(mail))[:_MOST_CHARACTERS]


def _opening(mail: Mail) -> str:
    """More than is kept, so that no secret is cut in two before it is masked."""
    return new_words(mail.text)[: 2 * _MOST_CHARACTERS]


def _topic(mail: Mail) -> str:
    return masked(base_subject(mail.subject))


def _title(mail: Mail, by_owner: bool) -> str:
    whose = Notice("sources.yours") if by_owner else Notice("sources.theirs")
    if mail.date:
        return Notice("sources.dated_message", whose=whose, day=mail.date.date(), topic=_topic(mail))
    return Notice("sources.message", whose=whose, topic=_topic(mail))
