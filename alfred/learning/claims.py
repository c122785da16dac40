"""Finds what a text states that needs a source: figures, days, links and promises."""

import re
from dataclasses import dataclass

from alfred.text.sentences import sentences_of

_NUMBER_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen "
    "nineteen twenty"
)
_VALUES = {word: str(value) for value, word in enumerate(_NUMBER_WORDS.split(), start=2)} | {
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
    "sixty": "60",
    "ninety": "90",
    "hundred": "100",
    "thousand": "1000",
}
_LINK = re.compile(
    r"(?:https?://|www\.)[!#-;=?-~]*[\w/=#&%+-]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|\b(?:[a-z\d][a-z\d-]+\.)+(?-i:[a-z]{2,12})\b(?:/[!#-;=?-~]*[\w/])?",
    re.IGNORECASE | re.ASCII,
)
_FIGURE = re.compile(
    rf"[$€£¥]?\d(?:(?:[\d.,:]|[ \u00a0\u202f](?=\d{{3}}\b))*\d)?(?:\s?(?:[%€]|[ap]m\b))?|\b(?:{'|'.join(_VALUES)})\b",
    re.IGNORECASE,
)
_AMOUNTS = r"\d(?:[\d.,]| (?=\d{3}\b))*(?:\s?(?:[-–/]|to|or)\s?\d[\d.,]*)?"
_CURRENCY = r"(?:[$€£¥元]|USD|EUR|GBP|CNY|dollars|euros|pounds)"
_MONEY = re.compile(rf"{_CURRENCY}\s?{_AMOUNTS}|(?<![\d.,]){_AMOUNTS}\s?{_CURRENCY}(?!\d)")
_SHARE = re.compile(rf"(?<![\d.,]){_AMOUNTS}\s?(?:%|per ?cent)")
_DAY = re.compile(
    r"\b(?:(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day(?=s?\b)|today\b|tomorrow|tonight"
    r"|(?:next|this) (?:week|month)\b"
    r"|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|(?:lun|mar|mercre|jeu|vendre|same)di\b|dimanche"
    r"|lunes|martes|miércoles|jueves|viernes|sábado|domingo|demain\b)"
    r"|(?:January|February|March|April|May(?= \d)|June|July|August|September|October|November|December)\b)"
    r"|(?:周|星期)[一二三四五六日天]|明天|下周"
)
_PROMISE = re.compile(
    r"\b(?:I|we)(?:['’]ll| will| shall| can(?:not|['’]t)?| won['’]t|(?:['’]m| am|['’]re| are) (?:going|able|unable) to"
    r"|(?:['’]m| am|['’]d be| would be| are) (?:more than )?(?:happy|glad|delighted|pleased) to(?! hear| know| learn)"
    r"|(?:['’]d| would) love to|(?:['’]ve| have) (?:(?!attached|enclosed|received|noted)\w+ed|sent|paid|put)"
    r"| (?:accept|agree|confirm|approve|guarantee)"
    r"|(?:['’]m| am) (?:not )?(?:free|available))\b"
    r"|\b(?:works?|is fine|is good) (?:well |fine )?for (?:me|us)\b"
    r"|\bsuits (?:me|us)\b|\bsee you\b|\bcount me in\b"
    r"|\b(?:is|are) (?:confirmed|approved|booked|agreed)\b|\b(?:sounds|that['’]s) (?:good|great|fine|perfect)\b"
    r"|\b(?:will be|has been) (?:refunded|sent|issued|waived|processed|delivered)\b"
    r"|^(?:yes|sure|of course|no problem)\b"
    r"|\b(?:passt mir|einverstanden|ich (?:werde|sende|schicke|erstatte|bestätige)|me convient|c['’]est d['’]accord"
    r"|je vous (?:enverrai|envoie|confirme|rembourse)|me (?:viene|va) bien|le (?:enviaré|envío|confirmo|reembolsaré))\b"
    r"|没问题|我(?:们)?(?:会|将|可以|同意)",
    re.IGNORECASE,
)
# To come back to someone is the one promise that Alfred may make by himself.
_ONLY_TO_COME_BACK = re.compile(
    r"(?:\s*\w+ly)?\s*(?:need to |have to )?(?:(?:come|get) back|look (?:in)?to|check|find out|let you know|follow up"
    r"|be in touch|confirm|review|see|understand|imagine|take a look|think|consider)\b|.{0,12}回复",
    re.IGNORECASE,
)
_ANY_GAP = re.compile(r"\[[^\]\n]{1,40}\]|\{+[^}\n]{1,40}\}+")
_PLAIN_GAP = re.compile(
    r"[\[{<]+ ?(?:(?:insert|add|your|enter|fill in) [^\]}>\n]{1,30}"
    r"|(?:\w+ )?(?:name|date|time|price|amount|link|address)"
    r"|todo|tbd|x+|card number|password|code) ?[\]}>]+",
    re.IGNORECASE,
)
_ATTACHED = re.compile(
    r"\b(?:I|we)(?:(?:['’]ve| have)? (?:also )?(?:attach|enclos)(?:ed|e)?"
    r"|(?:['’](?:m|re)| am| are) (?:also )?(?:attach|enclos)ing)\b"
    r"(?! (?:it )?(?:to my|in my|earlier))"
    r"|\b(?:find|see|is|are) (?:the |it |them )?(?:attached|enclosed)\b(?! to (?!this))|(?m:^|(?<=\. ))attached\b"
    r"|\w+['’]s attached\b|\b(?:anbei|im anhang|ci-jointe?s?|adjunto|in allegato|em anexo)\b|(?:见|查收)附件",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Claim:
    stretch: str
    key: str  # what a source must hold too; empty for a promise, which is judged by its words


def links_in(text: str) -> list[str]:
    return _LINK.findall(text)


def days_in(text: str) -> list[str]:
    return _DAY.findall(text)


def figures_in(text: str) -> set[str]:
    return {_value(figure) for figure in _FIGURE.findall(text)}


def details_in(text: str) -> list[Claim]:
    words = _LINK.sub(" ", text)
    return [
        *(Claim(link, link.casefold().rstrip("/")) for link in links_in(text)),
        *(Claim(figure, _value(figure)) for figure in _FIGURE.findall(words)),
        *(Claim(day, day.casefold()) for day in days_in(words)),
    ]


def holds(source: str, claim: Claim) -> bool:
    if claim.key.isdigit():
        is_money = re.search("[$€£¥%]", claim.stretch)  # "12 people" is no source for "$12"
        return claim.key in figures_in(source) and not (is_money and _only_counts(source, claim.key))
    short_day = re.fullmatch(r"([a-z]{3})[a-z]*(?:day|ber|ary)", claim.key)
    return claim.key in source.casefold() or bool(short_day and re.search(rf"(?i)\b{short_day[1]}[srt]*\b", source))


def promises_in(text: str) -> list[Claim]:
    return [
        Claim(sentence, "")
        for sentence in sentences_of(text)
        if any(not _ONLY_TO_COME_BACK.match(sentence, found.end()) for found in _PROMISE.finditer(sentence))
    ]


def gaps_in(text: str, *, by_owner: bool = False) -> list[str]:
    """People use brackets for other things, so in their own text only what is plainly a blank counts."""
    return (_PLAIN_GAP if by_owner else _ANY_GAP).findall(text)


def talk_of_attachments(text: str) -> list[str]:
    return _ATTACHED.findall(re.sub(r"(?m)^>.*", "", text))


def _value(figure: str) -> str:
    return _VALUES.get(figure.casefold()) or re.sub(r"\D", "", re.sub(r"[.,:]00\b", "", figure))


def _only_counts(source: str, value: str) -> bool:
    # Where a source marks its prices, a bare figure is not one, unless it ends a range.
    if _MONEY.search(source):
        return not any(value in figures_in(each) for each in (*_MONEY.findall(source), *_SHARE.findall(source)))
    counted = r"\s?-?(?:people|persons|staff|participants|days?|weeks?|months?|years?|hours?|minutes?|[ap]m)\b"
    mentions = [found for found in _FIGURE.finditer(source) if _value(found[0]) == value]
    return all(re.match(counted, source[found.end() :]) or found[0].endswith("m") for found in mentions)
