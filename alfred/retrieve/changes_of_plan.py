"""Leaves out what the owner may have changed since, so that no draft repeats it."""

from collections.abc import Sequence

from alfred.text.details import kinds_of_detail


def still_standing(letters: Sequence[Sequence[str]]) -> list[list[str]]:
    """Takes the sentences of the owner's letters in one conversation, newest letter first.

    A later hour, day or amount displaces every earlier one. If it was about something else, Alfred only has to ask.
    """
    named_since: set[str] = set()
    standing = []
    for sentences in letters:
        standing.append([each for each in sentences if not kinds_of_detail(each) & named_since])
        named_since |= kinds_of_detail(" ".join(sentences))
    return standing
