"""Translates a message a paragraph at a time, and checks each against its original."""

import re

from alfred.domain.progress import Progress, Report
from alfred.domain.reading_aids import Paragraph, Translation
from alfred.errors import InputError, ModelError
from alfred.graphs.context import Models
from alfred.graphs.naming import language_name
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.graphs.reading_aids.comparing import difference
from alfred.graphs.reading_aids.paragraphs import TELLING_BYTES, language_of, paragraphs_of, prose_of
from alfred.graphs.translating import says_the_same
from alfred.notices import Notice, code_of
from alfred.text.details import with_currency_of
from alfred.text.language import detect_language, is_in
from alfred.text.sentences import joined, sentences_of

MOST_CHARACTERS, MOST_PARAGRAPHS = 6000, 40


def translate_message(words: str, target: str, models: Models, report: Report) -> Translation:
    """Where the model fails part of the way through, what it has done is kept."""
    whole = paragraphs_of(words)
    originals = _within_limits(whole)
    languages = _languages_of(originals, target)
    source = _source_among(originals, languages, target, models)
    notes: list[str] = [] if models.reader else [Notice("reading_aids.no_reader")]
    if originals != whole:
        notes.append(Notice("reading_aids.translation_cut", characters=MOST_CHARACTERS, paragraphs=MOST_PARAGRAPHS))
    done: list[Paragraph] = []
    try:
        for original, language in zip(originals, languages, strict=True):
            report(Progress(Notice("reading_aids.translating"), len(done), len(originals)))
            done.append(checked_translation(original, language, target, models))
    except ModelError as error:
        if all(each.text == each.original for each in done):
            raise
        notes.append(str(error))
        done += [Paragraph(each, "", Notice("reading_aids.untranslated")) for each in originals[len(done) :]]
    telling = [each for each, language in zip(done, languages, strict=True) if language != target and _tells(each.text)]
    if telling and all(code_of(each.doubt) == "reading_aids.wrong_language" for each in telling):
        raise InputError(Notice("reading_aids.cannot_write", language=language_name(target)))
    return Translation(source, target, tuple(done), tuple(notes))


def checked_translation(original: str, source: str, target: str, models: Models) -> Paragraph:
    if source == target or not prose_of(original):
        return Paragraph(original, original)
    text = _translated(original, language_name(target), models) if models.budget.writes(source) else ""
    if source == "en":
        text = with_currency_of(original, text) if re.search("[$€£¥]", original) else text
    return Paragraph(original, text, _doubt(original, source, text, target, models))


def _doubt(original: str, source: str, text: str, target: str, models: Models) -> str:
    if not text:
        return Notice("reading_aids.untranslated")
    if _tells(text) and not (language_of(text) == "en" if target == "en" else is_in(target, prose_of(text))):
        return Notice("reading_aids.wrong_language", language=language_name(target))
    if changed := difference(original, source, text, target):
        return changed
    if not models.reader:
        return Notice("reading_aids.unchecked")
    meant = original if source == "en" else _second_reading(original, models)
    said = text if target == "en" else _translated(text, "English", models)
    if not meant or not said:
        return Notice("reading_aids.unchecked")
    return "" if meant == said or says_the_same(models.reader, meant, said) else Notice("reading_aids.other_meaning")


def _second_reading(original: str, models: Models) -> str:
    """Stands in for what the reader cannot read. Given the whole paragraph again, a model only repeats itself."""
    closely = "English, as literally as you can"
    readings = [_translated(each, closely, models) if prose_of(each) else each for each in sentences_of(original)]
    return joined(readings) if all(readings) else ""


def _translated(text: str, language: str, models: Models) -> str:
    prompt = prompt_for(wording("reading_aids")["translate"], text=as_data(text), language=language)
    return re.sub("</?email>", "", ask_model(models, prompt, 40 + min(len(text.encode()), 1000))).strip()


def _within_limits(paragraphs: list[str]) -> list[str]:
    kept = paragraphs[:MOST_PARAGRAPHS]
    while sum(map(len, kept)) > MOST_CHARACTERS:
        kept.pop()
    return kept


def _languages_of(paragraphs: list[str], target: str) -> list[str]:
    """A short paragraph is taken to be in the language of the whole."""
    whole = "\n".join(paragraphs)
    main = language_of(whole)
    if main == target == "en":  # whoever asks for English takes it for something else, so less evidence will do
        main = detect_language(prose_of(whole), lead_needed=5)
    return [language_of(each) if _tells(each) and len(paragraphs) > 1 else main for each in paragraphs]


def _source_among(paragraphs: list[str], languages: list[str], target: str, models: Models) -> str:
    """The language that there is most to translate from. Refuses where there is none, or the model lacks one."""
    if not models.budget.writes(target):
        raise InputError(Notice("reading_aids.cannot_write", language=language_name(target)))
    sizes = dict.fromkeys(languages, 0)
    for paragraph, language in zip(paragraphs, languages, strict=True):
        sizes[language] += len(prose_of(paragraph))
    if not any(sizes.values()):
        raise InputError(Notice("reading_aids.no_words"))
    source = max((each for each in sizes if each != target and sizes[each]), key=sizes.__getitem__, default="")
    if not source:
        raise InputError(Notice("reading_aids.same_language", language=language_name(target)))
    if not models.budget.writes(source):
        raise InputError(Notice("reading_aids.cannot_read", language=language_name(source)))
    return source


def _tells(text: str) -> bool:
    return len(prose_of(text).encode()) >= TELLING_BYTES
