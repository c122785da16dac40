"""The briefing, the scorecard, and the shapes of the graphs. None of them needs a model."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta

from alfred.domain.overviews import Briefing, DayScore, GraphShape
from alfred.domain.records import MOST_COUNTED, MessageSummary
from alfred.domain.timing import Timing
from alfred.engine.reports.follow_ups import FollowUps
from alfred.store.store import Store

_OVERDUE_FOR, _DUE_WITHIN = timedelta(days=7), timedelta(days=30)


def waiting_on_owner(store: Store) -> list[MessageSummary]:
    """Urgent mail first."""
    discarded = [
        each for each in store.listings.summaries(store.overviews.unanswered_despite_discard()) if each.is_in_inbox
    ]
    waiting = [
        each
        for each in (*store.listings.view("review", MOST_COUNTED, 0, ""), *discarded)
        if not each.is_own and each.kind == "reply" and not each.snoozed_until
    ]
    return sorted(waiting, key=lambda each: not _is_urgent(each))


def _is_urgent(message: MessageSummary) -> bool:
    return bool(message.verdict and message.verdict.urgent)


class Reports:
    def __init__(self, store: Store, follow_ups: FollowUps, timing: Timing) -> None:
        self._store = store
        self._follow_ups = follow_ups
        self._timing = timing

    def briefing(self, days: int = 1) -> Briefing:
        """What still waits or falls due, and from the last `days` what was junked or is urgent news."""
        store, since = self._store, self._timing.now() - timedelta(days=days)
        waiting = waiting_on_owner(store)
        listed = {each.id for each in waiting}
        news = store.listings.urgent_since("other", since, MOST_COUNTED)
        news = [each for each in news if each.id not in listed and not each.is_answered]
        listed |= {each.id for each in news if _is_urgent(each)}
        due = [each for each in self._falling_due() if each.id not in listed]
        listed |= {each.id for each in due}
        return Briefing(
            urgent=[each for each in (*waiting, *news) if _is_urgent(each)],
            waiting_on_you=[each for each in waiting if not _is_urgent(each)],
            waiting_on_them=self._follow_ups.waiting(),
            junked=[each for each in store.actions.moves() if each.run and not each.undone and each.moved >= since],
            due=due,
            back_from_snooze=[
                each
                for each in store.listings.summaries(store.snoozes.ended_since(since))
                if each.is_in_inbox and not each.is_answered and each.id not in listed
            ],
            unsure=store.listings.count("unsure"),
        )

    def _falling_due(self) -> list[MessageSummary]:
        today = self._timing.now().astimezone().date()
        dated = self._store.overviews.due_between(today - _OVERDUE_FOR, today + _DUE_WITHIN)
        return [
            each
            for each in self._store.listings.summaries(dated)
            if each.is_in_inbox and not each.snoozed_until and not each.is_answered
            if each.verdict and each.verdict.label != "spam"
        ]

    def scorecard(self, days: int = 30) -> list[DayScore]:
        """One for each day, oldest first, ending today."""
        first = self._timing.now().astimezone().date() - timedelta(days=days - 1)
        counts: dict[date, Counter[str]] = defaultdict(Counter)
        for name, times in self._store.overviews.scores(datetime.combine(first, time()).astimezone()).items():
            for each in times:
                counts[datetime.fromtimestamp(each, UTC).astimezone().date()][name] += 1
        for use in self._store.usage.since(first):
            counts[use.day]["model_calls"] += use.calls
            counts[use.day]["remote_tokens" if use.remote else "local_tokens"] += use.tokens_read + use.tokens_written
        return [DayScore(day, **counts[day]) for day in (first + timedelta(days=each) for each in range(days))]

    def graphs(self) -> list[GraphShape]:
        """`mail`, `drafting` (which runs inside the node `generate_draft`) and `ask`."""
        from alfred.graphs.shapes import graph_shapes

        return graph_shapes()
