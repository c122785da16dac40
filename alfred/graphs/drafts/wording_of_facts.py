"""Says a fact with no model, for when a model's words cannot be trusted."""

import re

from alfred.domain.replies import Passage

_ENDS_A_SENTENCE = (".", "!", "?", "。", "！", "？")
_A_TIER = re.compile(r"(?:(?:Fewer|Less|More) than |Under |Over |Up to |Within )?\d[^:.]{2,40}: ")
_PRICED_ITEM = re.compile(r"(?!An? )([A-Z\d][\w ,/()'-]{2,60}): ([$€£¥]\d[\d,.]*(?: \(.*\))?\.)", re.ASCII)


def as_sentences(fact: Passage, *, in_english: bool) -> str:
    text = _as_written(fact)
    priced = _PRICED_ITEM.fullmatch(text) if in_english else None
    if not priced:
        return text
    item = priced[1][0].lower() + priced[1][1:] if priced[1][1:].islower() else priced[1]
    return f"For the {item.removeprefix('the ')}, the price is {priced[2]}"


def _as_written(fact: Passage) -> str:
    name, *cells = fact.text.split(" | ")
    if cells:
        first, *rest = sorted(cells, key=lambda cell: ": " in cell)
        details = ", ".join(cell[0].lower() + cell[1:] if ": " in cell else cell for cell in rest)
        return f"{name}: {first} ({details})." if details else f"{name}: {first}."
    if _A_TIER.match(fact.text) and fact.heading and not fact.heading.endswith(_ENDS_A_SENTENCE):
        return f"{fact.heading.rpartition(' > ')[2]}, {fact.text[0].lower()}{fact.text[1:].rstrip('.')}."
    if fact.text.rstrip(')”"').endswith(_ENDS_A_SENTENCE):
        return fact.text
    # A list item leans on its heading.
    heading = "" if ":" in fact.text or fact.heading.endswith(_ENDS_A_SENTENCE) else fact.heading.rpartition(" > ")[2]
    return f"{heading}: {fact.text}".removeprefix(": ") + ("。" if fact.text[-1] > "\u2e7f" else ".")
