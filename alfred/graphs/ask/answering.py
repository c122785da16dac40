"""Turns what the tools found into an answer with numbered sources."""

from collections.abc import Sequence

from alfred.domain.asking import Finding, Observation
from alfred.errors import ModelError
from alfred.graphs.ask.state import AskContext, Use, findings_of
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.graphs.translating import is_faithful, translated
from alfred.notices import Notice
from alfred.retrieve import checking
from alfred.text.details import kinds_of_detail, with_currency_of
from alfred.text.language import is_in
from alfred.text.sentences import sentences_of
from alfred.text.yes_or_no import without_yes_or_no

_SEARCHES = ("search_mail", "search_knowledge", "search_web")
_MOST_SOURCES = 3
_AS_GOOD = 0.7  # scores that differ by less are a tie


def answer_to(question: str, uses: Sequence[Use], sources: list[Finding], language: str, context: AskContext) -> str:
    """Adds what it cites to `sources`, by whose places it numbers them."""
    last = uses[-1]
    if last.call.name not in _SEARCHES:
        return _listed(last.observation, sources)
    found = sorted(findings_of(uses), key=lambda each: (each.is_later_word, -each.score))
    if not found:
        return last.observation.text if last.observation.outcome == "failed" else Notice("ask.nothing_found")
    as_good = [each for each in found if each.score > found[0].score - _AS_GOOD and not each.is_later_word]
    best = as_good[: min(context.models.budget.points_a_call, _MOST_SOURCES)]
    others = [each for each in found if each not in best][: _MOST_SOURCES - len(best)]
    # Where the sender has since named another day, hour or amount, only both messages tell the truth.
    details = kinds_of_detail(best[0].excerpt)
    if later := next((each for each in found if each.is_later_word and kinds_of_detail(each.excerpt) & details), None):
        return Notice("common.lines", parts=[_citing({_quoted(each): each}, sources) for each in (best[0], later)])
    try:
        sentences, fault = _worded(question, best, context) if context.models.open_chat else {}, ""
    except ModelError as error:
        sentences, fault = {}, str(error)
    if not sentences:
        sentences = {_quoted(best[0]): best[0]}
    elif language != "en":
        sentences = {_translated(text, language, context): source for text, source in sentences.items()}
    text = _citing(sentences, sources)
    others += [each for each in best if each not in sources]
    see_also = Notice("ask.see_also", marks=[_cited(each, sources) for each in others]) if others else ""
    return Notice("common.paragraphs", parts=[each for each in (text, see_also, fault) if each])


def _worded(question: str, found: Sequence[Finding], context: AskContext) -> dict[str, Finding]:
    """Each sentence that follows, with its source."""
    assert context.models.reader
    notes = "\n".join(f"<email>{as_data(each.read_as, 1000)}</email>" for each in found)
    prompt = prompt_for(wording("ask")["answer"], notes=notes, question=as_data(question, 400))
    kept = {}
    answer = with_currency_of(notes, ask_model(context.models, prompt, 70 * len(found)))
    for sentence in sentences_of(answer if context.models.budget.can_reason else without_yes_or_no(answer, notes)):
        checks = {
            each: checking.against_fact(context.models.reader, question, each.read_as, sentence) for each in found
        }
        source = min(checks, key=lambda each: checks[each].doubt)
        if checks[source].passes and not checks[source].is_courtesy:
            kept[sentence] = source
    return kept


def _translated(english: str, language: str, context: AskContext) -> str:
    text = translated(english, language, context.models) if context.models.budget.writes(language) else ""
    return text if text and is_in(language, text) and is_faithful(english, text, context.models) else english


def _listed(observation: Observation, sources: list[Finding]) -> str:
    lines = [
        Notice("ask.listed", title=each.title, excerpt=each.excerpt, mark=_cited(each, sources))
        for each in observation.findings
    ]
    return Notice("common.lines", parts=[observation.text, *lines])


def _quoted(finding: Finding) -> str:
    return Notice("ask.quoted", title=finding.title, excerpt=finding.excerpt)


def _citing(sentences: dict[str, Finding], sources: list[Finding]) -> str:
    parts = [part for text, source in sentences.items() for part in (text, _cited(source, sources))]
    return Notice("common.spaced", parts=parts)


def _cited(finding: Finding, sources: list[Finding]) -> str:
    if finding not in sources:
        sources.append(finding)
    return f"[{sources.index(finding) + 1}]"
