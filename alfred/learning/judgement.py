"""Merges the three analyses into one verdict."""

from alfred.domain.mail import Mail
from alfred.domain.verdict import OWNER_REASONS, Label, SenderFacts, Verdict
from alfred.learning.evidence import SenderEvidence
from alfred.learning.intent import Intent
from alfred.learning.spam_filter import SpamScore


def judge(mail: Mail, facts: SenderFacts, evidence: SenderEvidence, score: SpamScore, intent: Intent) -> Verdict:
    label, reason = _label(mail, facts, evidence, score)
    wanted = label != "spam" and not mail.problem and mail.protection != "encrypted"
    needs_reply, urgent = wanted and intent.needs_reply and not mail.bounce, wanted and intent.urgent
    return Verdict(label, score.probability, reason, intent.category, needs_reply, urgent, intent.language, intent.kind)


def _label(mail: Mail, facts: SenderFacts, evidence: SenderEvidence, score: SpamScore) -> tuple[Label, str]:
    if facts.owner_label:
        return facts.owner_label, OWNER_REASONS[facts.owner_label]
    if mail.problem:
        return "unsure", mail.problem
    if evidence.known:
        return "ham", evidence.clues[0].text
    if score.probability > 0.85 and mail.protection != "encrypted":
        return "spam", "Its wording is typical of spam."
    if score.probability > 0.5:
        return "unsure", "Its wording is somewhat like spam."
    return "ham", "It reads like ordinary mail."
