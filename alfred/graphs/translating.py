"""Has the model translate. The reader knows English only, so everything is read and checked in that."""

import re
from collections.abc import Callable, Sequence

from alfred.domain.replies import Passage
from alfred.graphs.context import Models
from alfred.graphs.naming import language_name
from alfred.graphs.prompting import as_data, ask_model, drafting_task, prompt_for
from alfred.networks.reader import Reader
from alfred.retrieve import checking
from alfred.retrieve.reading import as_read
from alfred.text import details
from alfred.text.language import detect_language, plain_language
from alfred.text.sentences import sentences_of

_FOREIGN_PASSAGES = 3  # only the likeliest are translated, as each takes a call
_SPELLED_OUT = {str(number) for number in range(1, 13)}  # in words, or a month in figures


def translated(text: str, language: str, models: Models) -> str:
    prompt = prompt_for(drafting_task(models, "translate"), language=language_name(language), text=as_data(text))
    translation = ask_model(models, prompt, 40 + len(text.encode()) // 2)
    return details.with_currency_of(text, translation) if details.currencies_in(text) else translation


def in_english(text: str, models: Models) -> str:
    """As it is where it is English already, or where the model cannot help."""
    language = plain_language(text)
    if language == "en" or not models.open_chat or not models.budget.writes(language):
        return text
    return translated(text, "en", models) or text


def passages_in_english(passages: Sequence[Passage], models: Models) -> Callable[[Passage], str]:
    """Gives "" for one that cannot be read. A table row is too short to tell its language, so its file decides."""

    def english(passage: Passage) -> str:
        language = plain_language(
            " ".join([passage.text, *(str(each) for each in passages if each.title == passage.title)])
        )
        if "en" in (language, detect_language(passage.text)):
            return as_read(passage)
        if not models.open_chat or not models.budget.writes(language) or passage not in passages[:_FOREIGN_PASSAGES]:
            return ""
        text = translated(as_read(passage), "en", models)
        return text if has_the_same_figures(text, as_read(passage)) else ""

    return english


def is_faithful(english: str, translation: str, models: Models) -> bool:
    """By its figures, and by whether its translation back into English says no more and no less."""
    has_another_currency = details.currencies_in(translation) - details.currencies_in(english)
    if has_another_currency or not has_the_same_figures(english, translation) or not models.reader:
        return False
    back = translated(translation, "en", models)
    if details.currencies_in(back) != details.currencies_in(english) or details.unsourced_days(back, english):
        return False
    return says_the_same(models.reader, english, back)


def says_the_same(reader: Reader, meant: str, said: str) -> bool:
    """No more and no less. Both are in English."""
    checked = (checking.against_dictation(reader, "", meant, each) for each in sentences_of(said))
    return all(each.passes for each in checked) and not checking.left_out(reader, sentences_of(meant), said)


def has_the_same_figures(english: str, other: str) -> bool:
    other = re.sub(r"(?<=\d) ?[h点] ?(?=\d\d)", ":", other)
    spellings = (other, re.sub(r"(?<=\d) (?=\d{3}\b)", "", other))  # a space may group thousands
    return set(details.links_in(other)) == set(details.links_in(english)) and any(
        details.lost_figures(english, each) | details.lost_figures(each, english) <= _SPELLED_OUT for each in spellings
    )
