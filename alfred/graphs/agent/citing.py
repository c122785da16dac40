"""Turns what was found, and what a model wrote of it, into an answer with numbered sources."""

import re
from collections.abc import Sequence

from alfred.domain.asking import Finding, Observation
from alfred.graphs.agent.state import Conclusion, Use, findings_of
from alfred.graphs.agent.tools import reference
from alfred.learning.claims import details_in, holds

NOTHING_FOUND = "I found nothing that answers that."
_CITATION = re.compile(r" ?[\[(]((?:[mkw]\d+(?:[,;] ?)?)+|(?<=\[)\d+)[\])]")
_MOST_QUOTED = 3


def unbacked(text: str, source: str) -> list[str]:
    """The figures, days and links of the text that the source does not hold."""
    return list(dict.fromkeys(claim.stretch for claim in details_in(text) if not holds(source, claim)))


def cited(text: str, uses: Sequence[Use], known: str, remembered: Sequence[Finding]) -> Conclusion:
    """A model's answer. It can cite only what a tool gave. `known` is what else it may take figures from."""
    if uses and all(use.observation.outcome != "done" for use in uses):
        return as_found(uses)
    findings = [*remembered, *findings_of(uses)]
    by_reference, sources = {reference(each): each for each in findings}, list[Finding]()

    def numbered(citation: re.Match[str]) -> str:
        found = [by_reference[each] for each in re.findall(r"[mkw]\d+", citation[1]) if each in by_reference]
        sources.extend(each for each in dict.fromkeys(found) if each not in sources)
        return "".join(f" [{sources.index(each) + 1}]" for each in found)

    bare, answer = _CITATION.sub("", text), _CITATION.sub(numbered, text).strip()
    if not sources and details_in(bare):
        sources += [each for each in findings if not unbacked(bare, f"{each.title} {each.excerpt}")][:1]
        answer += " [1]" * len(sources)
    backing = [each for each in findings if not sources or reference(each) in map(reference, sources)]
    evidence = [known, *(use.observation.text for use in uses), *(f"{each.title} {each.excerpt}" for each in backing)]
    if loose := unbacked(bare, "\n".join(evidence)):
        answer += f"\n\nNo source backs this, so check it: {', '.join(loose)}."
    return Conclusion(answer, tuple(sources))


def as_found(uses: Sequence[Use], lead: str = "") -> Conclusion:
    """What the tools gave, in their own words."""
    done = [use.observation for use in uses if use.observation.outcome == "done"]
    faults = list(dict.fromkeys(use.observation.text for use in uses if use.observation.outcome == "failed"))
    if done:
        found = listed(Observation(done[-1].text, done[-1].findings[:_MOST_QUOTED]) if lead else done[-1])
    elif faults:
        found = Conclusion(f"I could not find that out. {faults[-1]}")
    else:
        on_the_web = any(use.call.name == "search_web" for use in uses)
        found = Conclusion("I found nothing on that on the web." if on_the_web else NOTHING_FOUND if uses else "")
    return Conclusion(f"{lead} {found.text}".strip(), found.sources)


def listed(observation: Observation) -> Conclusion:
    lines = [f"{each.title}: {each.excerpt} [{number}]" for number, each in enumerate(observation.findings, 1)]
    return Conclusion("\n".join([observation.text, *lines]), observation.findings)
