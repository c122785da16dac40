"""Cuts prose into stretches of a sentence or a few short ones, which each hold about one fact."""

from collections.abc import Iterator

from alfred.text.sentences import sentences_of

_USUAL_BYTES = 170
_MOST_CHARACTERS = 600


def short_fragments(block: str) -> Iterator[str]:
    fragment = ""
    for sentence in sentences_of(block):
        is_an_aside = sentence.startswith("(") and sentence.endswith(")")
        if len(fragment) > 30 and (is_an_aside or len(f"{fragment} {sentence}".encode()) > _USUAL_BYTES):
            yield fragment
            fragment = ""
        fragment = f"{fragment} {sentence}".strip()
        while len(fragment) > _MOST_CHARACTERS:
            cut = fragment.rfind(" ", _MOST_CHARACTERS // 2, _MOST_CHARACTERS) + 1 or _MOST_CHARACTERS
            yield fragment[:cut].strip()
            fragment = fragment[cut:]
    if fragment:
        yield fragment
