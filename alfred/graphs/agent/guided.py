"""Thinking for a small model, or none. Code picks the tools and the sources; the model only words one sentence."""

import re
from collections.abc import Sequence

from alfred.domain.asking import Finding
from alfred.graphs.agent.arithmetic import in_symbols
from alfred.graphs.agent.citing import as_found, unbacked
from alfred.graphs.agent.days import days_asked
from alfred.graphs.agent.state import AskContext, Call, Conclusion, Thought, Use, findings_of
from alfred.graphs.prompting import as_data, ask_model, wording
from alfred.graphs.state import Exchange
from alfred.networks.shipped import shipped_matcher
from alfred.retrieve.question_words import plain, terms_of
from alfred.text.sentences import sentences_of

_SEARCHES = ("search_mail", "search_knowledge", "search_web")
_SUM = re.compile(r"[-(\d. ]*\d[\d.() ]*(?:[-+*/%]+[\d.() ]+)+")
_NEGATION = re.compile(r"\b(?:no|not|never|cannot|nothing|without|unable)\b|n['’]t\b", re.IGNORECASE)
_ADDRESSEE = re.compile(r"\A(?:[A-Z]\w+ ?){1,3}, ")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b")
_MOST_SOURCES = 3
_MAX_TOKENS = 60


def think_guided(question: str, uses: Sequence[Use], context: AskContext) -> Thought:
    if not uses:
        return _first_calls(question, context)
    found, last = findings_of(uses), uses[-1].call.name
    if last not in _SEARCHES:
        return as_found(uses[-1:])
    if _asks_for("draft", question) and found and found[0].message:
        theirs = [each for each in found if not each.title.startswith("You to ")] or found
        return [Call("start_draft", {"message": f"m{theirs[0].message}"})]
    if sources := _best(_in_full(question, context), found):
        return _worded(question, sources, context)
    if context.has_web and last != "search_web":
        return [Call("search_web", {"query": question})]
    return as_found([use for use in uses if not use.observation.findings])


def _asks_for(route: str, question: str) -> re.Match[str] | None:
    return re.search(wording("ask")["routes"][route], question, re.IGNORECASE)


def _first_calls(question: str, context: AskContext) -> list[Call]:
    if draft := _asks_for("draft", question):
        return [Call("search_mail", {"query": _in_full(f"from {draft['whom']}", context)})]
    if context.has_web and (web := _asks_for("web", question)):
        return [Call("search_web", {"query": web["query"]})]
    for side in ("me", "them"):
        if _asks_for(f"waiting_on_{side}", question):
            return [Call("list_waiting", {"on": side})]
    if _asks_for("free_times", question):
        first, days = days_asked(question, context.desk.today())
        return [Call("free_times", {"first_day": first.isoformat(), "days": days})]
    if (asked := _asks_for("sum", question)) and _SUM.fullmatch(in_symbols(asked["sum"])):
        return [Call("calculate", {"expression": asked["sum"]})]
    searches = ["search_mail"] if _asks_for("only_mail", question) else ["search_mail", "search_knowledge"]
    return [Call(name, {"query": _in_full(question, context)}) for name in searches]


def _in_full(question: str, context: AskContext) -> str:
    """ "And when does she need it?" is about whoever was named last."""
    if _asks_for("refers_back", question) and not _names(question):
        for turn in reversed(context.earlier):
            if names := _names(turn.question):
                return f"{question.rstrip('?. ')} ({' '.join(names).title()})?"
    return question


def _names(text: str) -> list[str]:
    return [term.stem for term in terms_of(text) if term.is_name]


def _best(question: str, found: Sequence[Finding]) -> list[Finding]:
    """A price list says nothing of what one person wrote or was told."""
    mail = [each for each in found if each.message or each.url]
    documents = [
        each for each in found if each not in mail and all(name in plain(each.excerpt) for name in _names(question))
    ]
    if mail and documents and not _names(question):
        odds = [shipped_matcher().answer_odds(question, each[0].excerpt) for each in (mail, documents)]
        if odds[1] > odds[0]:
            return [documents[0], mail[0]]
    return (mail or documents)[:_MOST_SOURCES]


def _worded(question: str, sources: list[Finding], context: AskContext) -> Conclusion:
    best = sources[0]
    quotation = f"{best.title}: “{best.excerpt}” [1]"
    sentence = _sentence(question, best, context) if context.open_model else ""
    others = "".join(f" [{number}]" for number in range(2, len(sources) + 1))
    lines = [sentence, quotation, others and f"See also{others}."]
    return Conclusion("\n\n".join(filter(None, lines)), tuple(sources))


def _sentence(question: str, source: Finding, context: AskContext) -> str:
    """Empty unless it keeps to the source's own words."""
    prompts, note = wording("ask")["guided"], f"{source.title}: {source.excerpt}"
    request = prompts["request"].format(note=as_data(note, 1000), question=as_data(question, 400))
    roles = ("system", "user", "assistant", "user")
    texts = (prompts["instructions"], prompts["example_request"], prompts["example_answer"], request)
    prompt = [Exchange(role=role, content=text) for role, text in zip(roles, texts, strict=True)]
    answer, _ = ask_model(context, prompt, _MAX_TOKENS, stop=["\n"])
    sentence = "".join(sentences_of(answer.text)[:1])
    if (answer.cut_off and sentence == answer.text) or unbacked(sentence, source.excerpt):
        return ""
    asked = plain(question)
    # The question's words prove nothing, and the name that a letter opens with is its reader's.
    terms, backing = terms_of(sentence), plain(f"{source.title}: {_ADDRESSEE.sub('', source.excerpt)}")
    is_news = not all(term.is_in(asked) for term in terms)
    if not is_news or not all(term.is_in(backing) for term in terms) or _FIRST_PERSON.search(sentence):
        return ""
    closest = max(sentences_of(note), key=lambda each: sum(term.is_in(plain(each)) for term in terms))
    return sentence if bool(_NEGATION.search(sentence)) == bool(_NEGATION.search(closest)) else ""
