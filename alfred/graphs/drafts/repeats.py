"""Asks that one fact answers often get the same sentence twice, in slightly other words. The fullest stays."""

import re
from dataclasses import replace

from alfred.graphs.drafts.state import Part
from alfred.networks.matcher import Matcher
from alfred.text.details import figures_in

_THE_SAME = 0.5


def without_repeats(parts: list[Part], matcher: Matcher) -> list[Part]:
    parts = list(parts)
    for at, part in reversed(list(enumerate(parts))):  # so that of two equals, the first stays
        if part.task == "answer":
            others = [each for each in (*parts[:at], *parts[at + 1 :]) if each.task == "answer"]
            kept = (each for each in part.sentences if not _is_said(each.sentence, part, others, matcher))
            parts[at] = replace(part, sentences=tuple(kept))
    return parts


def _is_said(sentence: str, part: Part, others: list[Part], matcher: Matcher) -> bool:
    return any(
        each.sentence == sentence or (_share_a_source(part, other) and _takes_in(each.sentence, sentence, matcher))
        for other in others
        for each in other.sentences
    )


def _takes_in(fuller: str, sentence: str, matcher: Matcher) -> bool:
    """It has all its words and more, or all its figures and much the same meaning."""
    if _words_of(sentence) < _words_of(fuller):
        return True
    figures = figures_in(sentence)
    return bool(figures) and figures <= figures_in(fuller) and matcher.likeness(fuller, sentence) > _THE_SAME


def _words_of(sentence: str) -> set[str]:
    return set(re.findall(r"[\w']+", sentence.casefold()))


def _share_a_source(one: Part, other: Part) -> bool:
    ones, others = ({fact.passage for point in part.points for fact in point.facts} for part in (one, other))
    return bool(ones & others)
