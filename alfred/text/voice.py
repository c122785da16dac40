"""Learns from sent mail how the owner opens, closes and pitches a reply."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from alfred.domain.replies import Preference, Voice
from alfred.mime.text.signatures import CONTACT
from alfred.text.sentences import sentences_of

_EXAMPLES, _EXAMPLE_CHARACTERS = 3, 600
_GREETING = re.compile(
    r"(?:(?:hi|hello|hey|hiya|dear|good \w+|morning|hallo|hej|moin|guten \w+|liebe[rs]?|sehr geehrte[rs]?|bonjour|salut"
    r"|chère?|cher|hola|estimad[oa]|ciao|buongiorno|gentile|olá|beste|hoi)\b(?:,? [^\s,!:]+){0,4}[,:!]?"
    r"|(?!thank|sorry|yes|no\b)[^\W\d]+[,:]|.{0,12}[您你]好[，：！,:!]?|.{1,12}(?:様|さん))",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"[^\W\d][^\d.?!,]{1,30}[,，]|[^\d.?,]{0,20}(?:regards|wishes|cheers|grüßen?|gruß|祝好)\W?", re.I)
_REMARK = re.compile(
    r"(?i:^\W*(?:p\.? ?p?\.? ?s|n\.?b|btw)\b)|[%$€£¥!?！？。]|另外|追伸"
    r"|(?:(?<!\S)[a-zß-ÿ'’]+[,.]?(?!\S).*?){3}|[a-z]{4}\.$"
)
_CONTRACTION = re.compile(r"\w['’](?:ll|m|re|ve|d|t)\b|\b(?i:it|that|let|here|there)['’]s\b")
_UNCONTRACTED = re.compile(r"\b(?:I (?:will|am|would)|we (?:will|are)|(?:do|does|is|will) not|cannot|it is)\b", re.I)


@dataclass(frozen=True)
class Framed:
    greeting: str
    body: str
    sign_off: str

    @property
    def bare_sign_off(self) -> str:
        """The closing, the name and the card under it. A postscript was meant for one letter, marked as one or not."""
        first, *rest = self.sign_off.split("\n")
        kept, has_ended = [first], False
        for line in rest:
            has_ended |= not line.strip() and not kept[-1].endswith((",", "，"))
            if _REMARK.search(line[:200]) or (has_ended and line.strip() and not _is_on_a_card(line)):
                break
            kept.append(line)
        is_cut_short = len(kept) <= len(rest) and len(kept) == 1 and first.endswith((",", "，"))
        return "" if is_cut_short else "\n".join(kept).strip()


@dataclass(frozen=True)
class SentLetter:
    recipient: str
    first_name: str
    parts: Framed
    language: str


def parts_of(words: str, owner_name: str) -> Framed:
    lines = words.strip().splitlines()
    greeting = lines.pop(0).strip() if len(lines) > 1 and _GREETING.fullmatch(lines[0].strip()) else ""
    start = _sign_off_start([line.strip() for line in lines], owner_name)
    return Framed(greeting, "\n".join(lines[:start]).strip(), "\n".join(lines[start:]).strip())


def learn_voice(
    to_them: Sequence[SentLetter], to_anyone: Sequence[SentLetter], language: str, preferences: Sequence[Preference]
) -> Voice:
    """Both are newest first. Of letters to others only habits are taken: what the owner writes to several people."""
    theirs = [letter for letter in to_them if letter.language == language]
    others = [letter for letter in to_anyone if letter.language == language]
    bodies = [letter.parts.body for letter in (theirs if len(theirs) > 1 else [*theirs, *others]) if letter.parts.body]
    short = [each.parts.body for each in theirs if 0 < len(each.parts.body) < _EXAMPLE_CHARACTERS]
    written = " ".join(bodies)
    return Voice(
        greeting=_commonest([letter.parts.greeting for letter in theirs[:3]])
        or _habit([(letter.recipient, _with_name_left_open(letter)) for letter in others]),
        sign_off=_commonest([letter.parts.bare_sign_off for letter in theirs[:3]])
        or _habit([(letter.recipient, letter.parts.bare_sign_off) for letter in others]),
        sentences=min(max(median_low(len(sentences_of(body)) for body in bodies), 2), 6) if bodies else 3,
        formal=len(_UNCONTRACTED.findall(written)) > 2 * len(_CONTRACTION.findall(written)) + 1,
        examples=tuple(short[:_EXAMPLES]),
        preferences=tuple(preferences),
    )


def _sign_off_start(lines: list[str], owner_name: str) -> int:
    first = owner_name.partition(" ")[0].casefold()
    for index in range(max(len(lines) - 6, 1), len(lines)):
        line, is_last = lines[index], index == len(lines) - 1
        is_name = line.strip("-–—~. ").casefold() in {first, first[:1], owner_name.casefold()} - {""}
        ends_in_name = bool(first) and len(line) < 30 and line.casefold().endswith(f", {first}")
        is_closing = not is_last and _CLOSING.fullmatch(line) and all(len(each) < 60 for each in lines[index:])
        if is_name or ends_in_name or is_closing:
            return index
    return len(lines)


def _is_on_a_card(line: str) -> bool:
    return bool(CONTACT.search(line)) or all(not word[0].islower() or len(word) < 4 for word in line.split())


def _with_name_left_open(letter: SentLetter) -> str:
    greeting = letter.parts.greeting
    opened = re.sub(rf"\b{re.escape(letter.first_name)}\b", "{}", greeting) if letter.first_name else greeting
    # Any other capital after the first word is somebody's name, and so is a single word.
    names_somebody = any(word[:1].isupper() for word in opened.split()[1:] if word.rstrip(",") not in ("Tag", "Morgen"))
    is_bare_hello = re.fullmatch(r"(?i:hi|hello|hey|hallo|bonjour|hola|ciao|您好|你好)\W?", opened)
    return opened if is_bare_hello or ("{}" in opened and not names_somebody) else ""


def _commonest(written: list[str]) -> str:
    return next((each for each, _ in Counter(filter(None, written)).most_common(1)), "")


def _habit(written_to: list[tuple[str, str]]) -> str:
    people = Counter(text for _, text in dict.fromkeys(written_to) if text)
    return next((text for text, count in people.most_common(1) if count > 1), "")


def without_greeting(sentence: str) -> str:
    """Of one such as "Hi Ana, how much is it?"."""
    opening, comma, rest = sentence.partition(", ")
    is_greeting = _GREETING.fullmatch(opening)
    return rest[:1].upper() + rest[1:] if comma and is_greeting and len(opening.split()) < 3 else sentence
