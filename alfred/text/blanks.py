"""Finds what a reply leaves unfinished: a blank to fill in, or talk of an attachment."""

import re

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
    r"|(?<!strings )(?<!not )(?<!very )(?<!quite )(?<!get )(?<!you )(?<!was )(?<!were )(?<=\w )(?:attached|enclosed)"
    r"(?= ?[.,:;!)(]|(?m:$)| (?:for|as|here|below|herewith|and|to this)\b)"
    r"|\b(?:see|in|per) (?:the )?attachments?\b|(?m:^|(?<=\. ))(?:attaching|enclosed|enclosing)\b|\bPFA\b"
    r"|\w+['’]s attached\b|\b(?:anbei|im anhang|ci-jointe?s?|adjunto|in allegato|em anexo)\b|(?:见|查收)附件",
    re.IGNORECASE,
)


def gaps_in(text: str, *, by_owner: bool = False) -> list[str]:
    """People use brackets for other things, so in their own text only what is plainly a blank counts."""
    return (_PLAIN_GAP if by_owner else _ANY_GAP).findall(text)


def talk_of_attachments(text: str) -> list[str]:
    return _ATTACHED.findall(re.sub(r"(?m)^>.*", "", text))
