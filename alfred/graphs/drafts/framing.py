"""The greeting and signature around a draft. Code writes them, because small models mix up who is writing to whom."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from alfred.graphs.state import Letter, RunContext
from alfred.settings.locations import resource

_TITLE = re.compile(r"(dr|prof|mr|mrs|ms|mx|herr|frau|mme|sra?|rev)\.?", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*\.?")
_NOT_A_PERSON = re.compile(
    r"\b(the|team|office|support|sales|accounts|billing|services?|info|admin|group|ltd|llc|inc|gmbh)\b", re.IGNORECASE
)
_OPENING = re.compile(
    r"\A\s*(?:(?:subject|re|betreff|objet|asunto)\s*:.*\n+)?\s*"
    r"(?:(?:hi|hello|hey|dear|hallo|guten tag|liebe[rs]?|sehr geehrte[rs]?|bonjour|chère?|cher|hola|estimad[oa]|ciao"
    r"|buongiorno|gentile|olá|beste)\b[^\n,:!.]{0,40}(?:\.[^\n,:!.]{1,25})?[,:!]\s*|[^\n]{0,12}[您你]好[，：！,:!]?\s*)?",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:\n\s*(?:best(?: wishes)?|thanks|thank you|cheers|warmly|yours \w+|saludos|un saludo|祝好|此致)"
    r"|\s(?:(?:best|kind|warm) regards|regards|sincerely|cordialement|atentamente"
    r"|(?:viele|beste|mit freundlichen) grüßen?))[,，!！]?[ \t]*(?:\n.{0,60}){0,4}\s*\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    greeting: str
    hello: str
    closing: str
    thanks: str
    sorry: str
    later: str
    later_time: str
    later_rest: str
    full_name: bool = False


@cache
def language_for(code: str) -> Language:
    """English stands in for a language that Alfred has no phrases in. A model is still told which one is meant."""
    known = tomllib.loads(resource("languages.toml").read_text("utf-8"))
    if code in known:
        return Language(code, **known[code])
    return replace(language_for("en"), name=f"the language whose code is “{code}”")


def unframed(answer: str) -> str:
    """The model's words, without any greeting, signature or wrapping that it added all the same."""
    text = answer.strip()
    if len(text) > 1 and text[0] + text[-1] in ('""', "“”"):
        text = text[1:-1]
    text = _CLOSING.sub("", _OPENING.sub("", text)).strip()
    return text[:1].upper() + text[1:]


def joined(sentences: Iterable[str]) -> str:
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, sentences)))


def framed(body: str, code: str, letter: Letter, context: RunContext) -> str:
    language, voice = language_for(code), context.voice(code)
    name = _form_of_address(letter["sender_name"], language.full_name and not voice.greeting)
    greeting = voice.greeting or language.greeting
    if "{}" in greeting:
        greeting = greeting.replace("{}", name) if name else language.hello
    ending = context.signature or voice.sign_off or f"{language.closing}\n{context.owner_name}"
    return f"{greeting}\n\n{body}\n\n{ending}".strip()


def first_name(display_name: str) -> str:
    return _form_of_address(display_name, in_full=False)


def _form_of_address(display_name: str, in_full: bool) -> str:
    """Empty unless it plainly is a person's name: the sender chooses this text."""
    name = re.split(r"[(\[|@]| - | via | at | from ", display_name)[0] if "@" not in display_name else ""
    family, comma, given = name.partition(",")
    words = (f"{given} {family}" if comma and len(family.split()) == 1 else family).split()
    if not 0 < len(words) <= 4 or _NOT_A_PERSON.search(name) or not all(map(_NAME.fullmatch, words)):
        return ""
    if in_full or len(words[0].rstrip(".")) == 1:
        return " ".join(words)
    if _TITLE.fullmatch(words[0]):
        return f"{words[0]} {words[-1]}" if len(words) > 1 else ""
    return words[0].title() if words[0].isupper() or words[0].islower() else words[0]
