"""The reader's cases, from the model-written, model-labelled files in reader_cases/, facts/ and letters/."""

import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from alfred.networks import reader_tasks as tasks
from alfred.retrieve.formats.markdown import markdown_parts, text_parts
from alfred.retrieve.passages import document_passages
from alfred.text.language import detect_language
from alfred.text.sentences import sentences_of

_HERE = Path(__file__).parent
_TAGGED = re.compile(r"\[([so]):([^\]]+)\]")  # a pronoun that means the sender, or another
_HELD_OUT = 14  # one group in so many


@dataclass(frozen=True)
class Example:
    case: tasks.Case
    labels: dict  # by task


def split_examples(groups):
    """Those to train on, and those held out. A firm, or all that was written on one source, is on one side."""
    sides = ([], [])
    for name, examples in groups:
        sides[zlib.crc32(name.encode()) % _HELD_OUT == 0].extend(examples)
    return sides


class Groups:
    """Each stage's cases, as pairs of a name and the examples that must stay together."""

    def __init__(self, job, chance):
        self._job, self._chance, self._matcher = job, chance, job.matcher()

    def broad(self):
        for file in self._files("reader_cases/facts/*.json"):
            yield file.name, _of_a_firm(json.loads(file.read_bytes()), self._chance, self._matcher)
        for file in self._files("facts/*.json"):
            yield file.name, _of_plain_questions(json.loads(file.read_bytes()), self._chance, self._matcher)
        for file in self._files("letters/*.json"):
            yield file.name, _of_letters(json.loads(file.read_bytes()))
        yield from self._each_row("worded", _of_wording)
        yield from self._each_row("dictated", _of_dictation)
        yield from self.mail()
        yield from self._sorting()

    def mail(self):
        return self._each_row("mail", _of_mail)

    def worded(self):
        for folder in ("worded", "refining/worded"):
            yield from self._each_row(folder, _of_wording)

    def dictated(self):
        for folder in ("dictated", "refining/dictated"):
            yield from self._each_row(folder, _of_dictation)

    def new(self):
        """Wordy asks, wide rows and slight faults, as a small model really writes them."""
        for file in self._files("reader_cases/refining/facts/*.json"):
            firm = json.loads(file.read_bytes())
            asked = _of_a_firm(firm, self._chance, self._matcher)
            yield file.name, [*asked, *_of_plain_documents(file.stem, firm, self._chance)]
        yield from self._each_row("refining/worded", _of_wording)
        yield from self._each_row("refining/dictated", _of_dictation)

    def pleas(self):
        """A plea for an exception, beside a question on the rule. They are few, so each comes twice."""
        for text, label in self._rows("pleas.jsonl"):
            yield text, [Example(tasks.asking(text), {"kind": label})] * 2

    def refining(self):
        """With a share of the broad cases again, so that those are not forgotten."""
        yield from self.new()
        shares = {"private": 1, "route": 1, "clause": 1, "kind": 0.25}
        for name, examples in self.broad():
            yield name, [each for each in examples if self._chance.random() < shares.get(next(iter(each.labels)), 0.1)]

    def own_words(self):
        """Cases that hold the sender's own words, and more on what is confidential."""
        for row in self._rows("own_words/letters/*.jsonl"):
            yield json.dumps(row), _of_a_letter(row)
        for name, words, note in self._rows("own_words/pronouns.jsonl"):
            yield note, list(_of_pronouns(name, words, note))
        for setting, fact, label in self._rows("own_words/private.jsonl"):
            yield fact, [_yes(tasks.confiding(setting, fact), "private", label == "private")]

    def discreet(self):
        """Whole documents are split as Alfred splits them, so that their passages have the settings that it sees."""
        for row in self._rows("documents/*.jsonl"):
            yield row["text"], list(_of_a_document(row, self._matcher))
        for name, examples in (*self._sorting(), *self.own_words()):
            yield name, [each for each in examples if each.labels.keys() & {"private", "clause"}]
        for text, label in self._rows("remarks.jsonl"):
            yield text, [Example(tasks.dictating(text), {"clause": label})]

    def alternatives(self):
        """No yes or no answers "the oak or the pine?"."""
        for text, form in self._rows("alternatives.jsonl"):
            yield text, [_yes(tasks.asking(text), "closed", form == "closed")]

    def last(self):
        """Whom a pronoun means is the slowest to be learned, so those cases come three times."""
        for name, examples in self.own_words():
            wanted = [each for each in examples if "private" not in each.labels]
            yield name, wanted * (3 if wanted and "sender" in wanted[0].labels else 1)

    def _sorting(self):
        for setting, fact, label in self._rows("private.jsonl"):
            yield setting, [_yes(tasks.confiding(setting, fact), "private", label == "private")]
        for text, label in self._rows("clauses.jsonl"):
            yield text, [Example(tasks.dictating(text), {"clause": label})]
        for text, label in self._rows("routes.jsonl"):
            yield text, [Example(tasks.routing(text), {"route": label})]

    def _each_row(self, folder, examples):
        for row in self._rows(f"{folder}/*.jsonl"):
            yield json.dumps(row), examples(row, self._chance)

    def _files(self, pattern):
        return self._job.sample(sorted(_HERE.glob(pattern)), 1)

    def _rows(self, pattern):
        lines = (line for file in self._files(f"reader_cases/{pattern}") for line in file.read_bytes().splitlines())
        return self._job.sample([json.loads(line) for line in lines if line.strip()], 10)


def _of_a_letter(row):
    words, questions = f"{row['subject']}. {row['words']}", (*row["asked"], *row["not_asked"])
    return [_yes(tasks.asked_in(words, each), "asked", each in row["asked"]) for each in questions]


def _of_pronouns(name, words, note):
    for found in _TAGGED.finditer(note):
        start = len(_TAGGED.sub(r"\2", note[: found.start()]))
        case = tasks.referring(name, words, _TAGGED.sub(r"\2", note), start, start + len(found[2]))
        yield _yes(case, "sender", found[1] == "s")


def _of_a_document(row, matcher):
    """A line that is to be withheld begins with a section sign."""
    lines = [(_words(each), each.startswith("§")) for each in row["text"].splitlines()]
    parts = text_parts if row["file"].endswith(".txt") else markdown_parts
    for passage in document_passages(parts(re.sub("§ ?", "", row["text"])), row["file"], matcher):
        own = _words(re.sub(r"(?:^| \| )[^|:]*: ", " ", passage.text) if passage.is_row else passage.text)
        held = [is_private for words, is_private in lines if len(words & own) > 0.7 * min(len(words), len(own))]
        if len(set(held)) == 1:
            yield _yes(tasks.confiding(passage.setting.partition("\n")[0], passage.text), "private", held[0])


def _words(text):
    return set(re.findall(r"\w+", text))


def _of_plain_documents(name, firm, chance):
    for heading, text in chance.sample(firm["facts"], 6):
        file = chance.choice([f"{name}.docx", "Fees 2026.xlsx", "office notes.md", "prices.csv", "terms.pdf"])
        yield _yes(tasks.confiding(f"{file} > {heading}", text), "private", False)


def _yes(case, task, is_so):
    return Example(case, {task: "yes" if is_so else "no"})


def _facts(firm):
    return [f"{heading}: {text}".removeprefix(": ") for heading, text in firm["facts"]]


def _closest(matcher, question, facts, but):
    """Retrieval gives the reader such facts, so these are the ones that it must learn to refuse."""
    others = (index for index in range(len(facts)) if index not in but)
    return sorted(others, key=lambda index: -matcher.answer_odds(question, facts[index]))


def _of_a_firm(firm, chance, matcher):
    facts = _facts(firm)
    for question, kind, form, right, near in firm["asks"]:
        yield Example(tasks.asking(question), {"kind": kind, "closed": "yes" if form == "closed" else "no"})
        wrong = near[:1] if kind not in ("fact", "total", "date") else near[:2]
        if len(wrong) < 2 and kind == "fact" and chance.random() < 0.5:
            wrong = [*wrong, chance.choice(_closest(matcher, question, facts, [*right, *near])[:4])]
        for index in (*right, *wrong):
            yield _yes(tasks.answering(question, facts[index]), "answers", index in right)


def _of_plain_questions(firm, chance, matcher):
    facts = _facts(firm)
    for question, right in firm["questions"]:
        is_one_point = len(right) < 2 and len(sentences_of(question)) == 1 and ", and " not in question
        if is_one_point and detect_language(question) == detect_language(facts[0] + facts[-1]) == "en":
            wrong = _closest(matcher, question, facts, right)[:1] if not right or chance.random() < 0.4 else []
            for index in (*right, *wrong):
                yield _yes(tasks.answering(question, facts[index]), "answers", index in right)


def _of_letters(letters):
    for _, *sentences in letters:
        for text, kind, _ in (each for each in sentences if not isinstance(each, str)):
            if kind != "fact" and text.endswith("?") and detect_language(text) == "en":
                yield Example(tasks.asking(text), {"kind": kind})


def _supports(row):
    labels = {"good": "follows", "bad": "unfounded", "courtesy": "courtesy"}
    return [(sentence, {"support": label}) for key, label in labels.items() for sentence in row.get(key, ())]


def _of_wording(row, chance):
    for sentence, labels in _supports(row):
        yield Example(tasks.from_fact(row["ask"], row["source"], sentence), labels)
    if row["good"] and chance.random() < 0.25:
        yield _yes(tasks.answering(row["ask"], " ".join(row["good"])), "answers", True)


def _of_dictation(row, chance):
    for sentence, labels in _supports(row):
        yield Example(tasks.from_dictation(row["they"], row["said"], sentence), labels)
    if row.get("courtesy"):  # with nothing dictated, only a courtesy may be written
        yield Example(tasks.from_dictation(row["they"], "", row["courtesy"][0]), {"support": "courtesy"})
        yield Example(tasks.from_dictation(row["they"], "", chance.choice(row["bad"])), {"support": "unfounded"})
    whole = " ".join(row["good"])
    for clause, reply in row["lost"]:
        yield _yes(tasks.conveying(reply, clause), "conveys", False)
        yield _yes(tasks.conveying(whole, clause), "conveys", True)
    if chance.random() < 0.4:
        yield _yes(tasks.conveying(whole, chance.choice(re.split(r"[,.] ", row["said"]))), "conveys", True)


def _of_mail(row, chance):
    for question in (*row["answered"], *row["unanswered"]):
        yield _yes(tasks.answering(question, row["excerpt"]), "answers", question in row["answered"])
    for key, label in (("good", "follows"), ("bad", "unfounded")):
        yield Example(tasks.from_fact(row["answered"][0], row["excerpt"], row[key]), {"support": label})
