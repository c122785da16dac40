"""Replays recent mail, and sets what Alfred would have done against what really happened. It changes nothing."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from alfred.domain.progress import Progress, Report
from alfred.domain.records import MessageSummary
from alfred.domain.verdict import Verdict
from alfred.engine.attached_text import with_attached_text
from alfred.engine.drafts.policy import is_draftable
from alfred.engine.intake import stored_mail
from alfred.engine.sender_facts import FactFinder
from alfred.engine.training import train_filter
from alfred.settings.choices import Settings
from alfred.store.store import Store

_PERIOD = timedelta(days=30)
_MESSAGES_PER_ACCOUNT = 300


@dataclass(frozen=True)
class Replayed:
    message: MessageSummary
    verdict: Verdict
    would_draft: bool
    was_junked: bool  # by the owner or the provider
    was_answered: bool

    @property
    def would_junk(self) -> bool:
        return self.verdict.label == "spam"


@dataclass(frozen=True)
class Rehearsal:
    replayed: list[Replayed]

    def tally(self) -> dict[str, int]:
        junk = [each for each in self.replayed if each.would_junk]
        drafts = [each for each in self.replayed if each.would_draft]
        return {
            "replayed": len(self.replayed),
            "junked": sum(each.was_junked for each in self.replayed),
            "answered": sum(each.was_answered for each in self.replayed),
            "would_junk": len(junk),
            "would_junk_and_was_junked": sum(each.was_junked for each in junk),
            "would_junk_but_was_answered": sum(each.was_answered for each in junk),
            "would_draft": len(drafts),
            "would_draft_and_was_answered": sum(each.was_answered for each in drafts),
        }

    def differences(self) -> list[Replayed]:
        """Where Alfred and the mailbox disagree on spam, the worst first: mail that the owner answered."""
        differing = [each for each in self.replayed if each.would_junk != each.was_junked]
        return sorted(differing, key=lambda each: (not each.would_junk, not each.was_answered))


def rehearse(store: Store, settings: Settings, now: datetime, report: Report) -> Rehearsal:
    """The filter is trained afresh without the replayed mail, and knows nothing that the owner did about it."""
    from alfred.graphs.legs import SortingLeg
    from alfred.graphs.state import RunContext
    from alfred.learning.classifiers import Classifiers

    since = (now - _PERIOD).timestamp()
    standings = [
        store.messages.standing(message)
        for account in settings.accounts
        for message in store.lessons.mail_to_replay(account.address, since, _MESSAGES_PER_ACCOUNT)
    ]
    classifiers = Classifiers(train_filter(store, report, without={each.fingerprint for each in standings}))
    facts = FactFinder(store, settings.own_addresses, min((each.received_at for each in standings), default=since))
    leg, replayed = SortingLeg(), []
    for done, standing in enumerate(standings):
        report(Progress("Rehearsing", done, len(standings)))
        mail = with_attached_text(stored_mail(store, standing.id), store.messages.content(standing.id).raw)
        result = leg.sort(RunContext(mail, classifiers, facts.on_arrival(standing, mail)))
        replayed.append(
            Replayed(
                message=store.listings.summaries([standing.id])[0],
                verdict=result.verdict,
                would_draft=result.disposition == "draft" and is_draftable(store, settings, standing.account, mail),
                was_junked=standing.role == "junk",
                was_answered=standing.answered or store.conversations.owner_wrote_since(standing.id),
            )
        )
    return Rehearsal(replayed)
