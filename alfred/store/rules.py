"""The owner's rules about senders."""

from alfred.domain.records import Rule, RuleKind
from alfred.domain.verdict import SPAM_RULES
from alfred.store.database import Database


def rule_matches(address: str) -> str:
    """An SQL condition on a row of `rules`, for an SQL expression that gives a lower-case address."""
    return (
        f"(pattern = {address} OR (instr(pattern, '@') = 0"
        f" AND substr({address}, -length(pattern) - 1) IN ('@' || pattern, '.' || pattern)))"
    )


class Rules:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Rule]:
        return [Rule(*row) for row in self._database.rows("SELECT pattern, kind FROM rules ORDER BY pattern, kind")]

    def add(self, rule: Rule) -> None:
        """The three rules on spam contradict one another, so a new one takes the place of the last."""
        with self._database.transaction():
            if rule.kind in SPAM_RULES:
                self._database.write(f"DELETE FROM rules WHERE pattern = ? AND kind IN {SPAM_RULES}", rule.pattern)
            self._database.write("INSERT OR IGNORE INTO rules VALUES (?, ?)", rule.pattern, rule.kind)

    def remove(self, rule: Rule) -> bool:
        removed = self._database.write("DELETE FROM rules WHERE pattern = ? AND kind = ?", rule.pattern, rule.kind)
        return removed.rowcount == 1

    def for_sender(self, address: str) -> list[RuleKind]:
        """The most specific first."""
        return self._database.column(
            f"SELECT kind FROM rules WHERE {rule_matches('?1')} ORDER BY length(pattern) DESC", address.lower()
        )
