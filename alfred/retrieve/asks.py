"""Finds the sentences of a message that ask something of its reader, and ties reworded asks back to them."""

import re
from collections.abc import Collection, Mapping, Sequence

from alfred.domain.replies import Ask
from alfred.networks.matcher import Matcher
from alfred.retrieve.question_words import terms_of
from alfred.text.sentences import joined

_SENTENCES_AT_EACH_END, _SENTENCES_OF_CONTEXT = 30, 3
_ASKING_WITH_A_MARK, _ASKING, _SURELY_ASKING = 0.15, 0.4, 0.6
_PERHAPS_ASKING = 0.1
ASKED = 0.3
_LETTERED = re.compile(r"\(?[a-h]\) ")
_RELATED, _ALIKE, _THE_SAME = 0.2, 0.35, 0.65
_JOINT = re.compile(r",? and ")
_WORD = re.compile(r"\w{3,}")


def context_of(subject: str, before: Sequence[str]) -> str:
    return " | ".join(filter(None, [subject, " ".join(before[-_SENTENCES_OF_CONTEXT:])]))


def asking_odds(matcher: Matcher, sentences: Sequence[str], subject: str = "") -> dict[str, float]:
    """For each sentence, in order, the probability that it asks. Of a long message, only both ends are read."""
    ends = _both_ends(sentences)
    kinds = matcher.ask_kinds
    odds = {each: 1 - kinds(each, context_of(subject, ends[:index]))[None] for index, each in enumerate(ends)}
    # Items of one list are all asks or none, though only some may be worded as such.
    items = {each: odds[each] for each in odds if _LETTERED.match(each)}
    return odds | dict.fromkeys(items, max(items.values(), default=0))


def asking_sentences(matcher: Matcher, sentences: Sequence[str], subject: str = "") -> list[str]:
    odds = asking_odds(matcher, sentences, subject)
    return [each for each in odds if odds[each] > (_ASKING_WITH_A_MARK if each.endswith(("?", "？")) else _ASKING)]


def perhaps_asking(matcher: Matcher, sentences: Sequence[str], subject: str) -> list[str]:
    """The likeliest, if any: slang without a question mark is easy to overlook."""
    odds = asking_odds(matcher, sentences, subject)
    return [each for each in sorted(odds, key=odds.__getitem__)[-1:] if odds[each] > _PERHAPS_ASKING]


def asking_clauses(matcher: Matcher, sentence: str) -> list[str]:
    """Its two halves if each asks by itself, and otherwise the whole. A model often rewords only one."""
    for joint in reversed(list(_JOINT.finditer(sentence))):
        halves = [sentence[: joint.start()], sentence[joint.end() :]]
        bare = [each.rstrip("?. ") for each in halves]  # with its mark, any fragment asks
        if all(len(each.split()) > 2 and 1 - matcher.ask_kinds(each, "")[None] > _SURELY_ASKING for each in bare):
            return halves
    return [sentence]


def first_question(matcher: Matcher, sentences: Sequence[str]) -> str:
    """Only one with a question mark: "Let me know if you need anything" asks too, but nobody owes it an answer."""
    ends = _both_ends(sentences)
    for index, each in enumerate(ends):
        if (
            each.endswith(("?", "？"))
            and 1 - matcher.ask_kinds(each, context_of("", ends[:index]))[None] > _ASKING_WITH_A_MARK
        ):
            return each
    return ""


def _both_ends(sentences: Sequence[str]) -> list[str]:
    ends = list(sentences)
    del ends[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
    return ends


def anchored(
    matcher: Matcher,
    reworded: Mapping[str, float],
    asking: Sequence[str],
    statements: Sequence[str] = (),
    the_owners: Collection[str] = (),
    apart: Collection[str] = (),
) -> list[Ask]:
    """Each rewording, given with the probability that the sender asked it, tied to the sentence that it comes from.

    A model turns the sender's statements into questions too. Those are dropped, and a sentence that is then left
    with no rewording counts as it stands. The reader doubts many a sound rewording, so each sentence keeps its
    likeliest, unless it is among `the_owners`: "Has it come?" must not turn into "How long does it take?".
    A sentence that stands `apart` from the other asks may be about another thing, however like them it is.
    """
    likeness = matcher.likeness
    quotes = {text: max(asking, key=lambda each: likeness(text, each)) for text in reworded}
    likeliest = {
        quotes[text]: text for text in sorted(reworded, key=lambda each: (reworded[each], likeness(each, quotes[each])))
    }
    kept = [
        text
        for text, odds in reworded.items()
        if odds > ASKED
        or likeness(text, quotes[text]) > _THE_SAME
        or (text in likeliest.values() and quotes[text] not in the_owners)
    ]
    # A sentence may ask two things. Were one of them dropped, a draft that ignores it would pass for ready.
    answered = {quotes[text] for text in kept}
    kept = [
        text
        for text, quote in quotes.items()
        if text in kept
        or (
            quote in answered
            and likeness(text, quote) > max([_RELATED, *(likeness(text, each) for each in statements)])
        )
    ]
    nearest = {each: max((likeness(text, each) for text in kept), default=0) for each in asking}
    overlooked = sorted(nearest, key=nearest.__getitem__)[: max(len(asking) - len(kept), 0)]
    bent = [quote for quote, text in likeliest.items() if text not in kept]
    unlike = [each for each in overlooked if nearest[each] < (_THE_SAME if each in apart else _ALIKE)]
    as_they_stand = [each for each in overlooked if (each in unlike and not _is_folded_in(each, kept)) or each in bent]
    kept = [text for at, text in enumerate(kept) if not any(_repeats(text, each) for each in kept[at + 1 :])]
    return [*(Ask(text, quotes[text]) for text in kept), *(Ask(each, each, False) for each in as_they_stand)]


def _repeats(question: str, fuller: str) -> bool:
    has_the_same_start = question.casefold().split()[:2] == fuller.casefold().split()[:2]
    return has_the_same_start and set(terms_of(question)) <= set(terms_of(fuller))


def _is_folded_in(sentence: str, rewordings: Sequence[str]) -> bool:
    """A wish followed by "What would it cost?" is one ask, and its rewording is more like the wish."""
    words = set(_WORD.findall(sentence.casefold()))
    is_comparable = sentence.isascii()  # rewordings are English, and "多久？" has no word of that length
    return is_comparable and any(words <= set(_WORD.findall(each.casefold())) for each in rewordings)


def with_what_they_lean_on(asks: Sequence[Ask], sentences: Sequence[str]) -> list[Ask]:
    """By itself, "Please confirm." tells the owner nothing. After a sentence that asks, it is no further ask."""
    before, quotes = dict(zip(sentences[1:], sentences, strict=False)), {each.quote for each in asks}
    whole = []
    for ask in asks:
        if ask.stands_alone or len(terms_of(ask.quote)) > 1 or ask.quote not in before:
            whole.append(ask)
        elif before[ask.quote] not in quotes or ask.quote.endswith(("?", "？")):
            words = joined([before[ask.quote], ask.quote])
            whole = [each for each in whole if each.text != before[ask.quote]]  # it would be asked twice
            whole.append(Ask(words, words, stands_alone=False))
    return whole
