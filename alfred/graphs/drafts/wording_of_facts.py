"""Says a fact with no model, for when a model's words cannot be trusted."""

from alfred.domain.replies import Passage

_ENDS_A_SENTENCE = (".", "!", "?", "。", "！", "？")


def as_sentences(fact: Passage) -> str:
    name, *cells = fact.text.split(" | ")
    if cells:
        first, *rest = sorted(cells, key=lambda cell: ": " in cell)
        details = ", ".join(cell[0].lower() + cell[1:] if ": " in cell else cell for cell in rest)
        return f"{name}: {first} ({details})." if details else f"{name}: {first}."
    if fact.text.endswith(_ENDS_A_SENTENCE):
        return fact.text
    # A list item leans on its heading.
    heading = "" if ":" in fact.text or fact.heading.endswith(_ENDS_A_SENTENCE) else fact.heading.rpartition(" > ")[2]
    return f"{heading}: {fact.text}".removeprefix(": ") + ("。" if fact.text[-1] > "\u2e7f" else ".")
