"""The owner's documents. They stay where they are, and are read again whenever they have changed."""

import os
import threading
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from alfred.domain.progress import Progress
from alfred.domain.replies import Document, Passage
from alfred.engine.events import Events
from alfred.engine.live_settings import LiveSettings
from alfred.engine.sources.documents import SUFFIXES, document_text, documents_in, passed_over_in
from alfred.errors import InputError, StoreError
from alfred.retrieve.passages import document_passages
from alfred.settings.locations import Profile, expanded, resource
from alfred.store.knowledge import IndexedPassage
from alfred.store.store import Store
from alfred.text.masking import masked

_BY_WORDS = _BY_MEANING = 8
_MOST_PASSAGES = 5000  # of one document


class KnowledgeDesk:
    """Any thread of any process may call it."""

    def __init__(self, store: Store, profile: Profile, settings: LiveSettings, events: Events) -> None:
        self._store = store
        self._saved_facts = profile.saved_facts
        self._settings = settings
        self._events = events
        self._turn = threading.Lock()

    def add(self, paths: Sequence[Path]) -> list[Document]:
        """Returns the documents found there, each with its problem if it has one."""
        paths = [_absolute(path) for path in paths]
        for path in paths:
            if not path.exists():
                raise InputError(f"There is no file or folder {path}. Check the path.")
            if os.fsencode(path).decode(errors="replace") != str(path):
                raise InputError(f"The name {path.name!a} is not in UTF-8. Rename it.")
        found = {_key(file) for path in paths for file in documents_in(path)}
        if not found and any(any(path.iterdir()) for path in paths if path.is_dir()):
            raise InputError(f"There is no {', '.join(SUFFIXES)} file in {paths[0]}. Save your notes as one of those.")
        self._settings.change(lambda now: {"knowledge": tuple(dict.fromkeys((*now.knowledge, *map(str, paths))))})
        return [document for document in self.documents() if document.path in found]

    def remove(self, path: Path) -> None:
        """The file itself stays."""
        name = str(_absolute(path))
        if name not in self._settings().knowledge:
            added = ", ".join(self._settings().knowledge) or "nothing"
            raise InputError(f"{name} was not added by that name. You can remove: {added}.")
        self._settings.change(lambda now: {"knowledge": tuple(each for each in now.knowledge if each != name)})
        self.refresh()

    def documents(self) -> list[Document]:
        self.refresh()
        gone = [name for name in self._settings().knowledge if not _stamp(expanded(name))]
        problem = "It has been moved or deleted, so its facts are not used. Remove it here, and add its new place."
        return [*self._store.knowledge.documents(), *(Document(name, 0, problem) for name in gone)]

    def passed_over(self, paths: Sequence[Path]) -> list[str]:
        """What those folders hold that is not read."""
        return [_key(Path(each.name)) for path in paths for each in passed_over_in(_absolute(path))]

    def save_fact(self, question: str, answer: str) -> None:
        """Into a Markdown file of the profile, which the owner may edit like any other."""
        heading, text = (masked(" ".join(each.split())) for each in (question, answer))
        try:
            self._saved_facts.touch(mode=0o600)
            with self._saved_facts.open("a", encoding="utf-8") as file:
                file.write(f"## {heading}\n\n{text}\n\n")
        except OSError as error:
            raise StoreError(f"Cannot save {self._saved_facts}: {error.strerror}. Free some disk space.") from error

    def refresh(self) -> None:
        """A file that has gone takes its facts along: an old price is worse than none."""
        with self._turn, self._events.activity("knowledge") as report:
            places = (*map(expanded, self._settings().knowledge), self._saved_facts)
            files = {_key(file): file for place in places for file in documents_in(place)}
            stamps = self._store.knowledge.stamps()
            for gone in stamps.keys() - files.keys():
                self._store.knowledge.forget(gone)
            changed = [(key, stamp) for key, file in files.items() if (stamp := _stamp(file)) != stamps.get(key)]
            for done, (key, stamp) in enumerate(changed):
                report(Progress("Reading your documents", done, len(changed)))
                self._store.knowledge.replace(key, stamp, *_read(files[key]))

    def search(self, query: str) -> list[Passage]:
        """Those that share its words, and those that are close to it in meaning, in any language."""
        import numpy as np

        from alfred.networks.shipped import shipped_matcher

        meanings = self._store.knowledge.meanings()
        if not meanings:
            return []
        table = np.frombuffer(b"".join(meanings.values()), np.float16).reshape(len(meanings), -1)
        closest = np.argsort(-(table @ shipped_matcher().meaning(query)))[:_BY_MEANING]
        ids = [*self._store.knowledge.sharing_words(query, _BY_WORDS), *np.array(list(meanings))[closest].tolist()]
        return self._store.knowledge.passages(list(dict.fromkeys(ids)))


def _absolute(path: Path) -> Path:
    return expanded(str(path)).resolve()


def _key(file: Path) -> str:
    return os.fsencode(file).decode(errors="replace")


def _stamp(file: Path) -> str:
    try:
        status = file.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {_matcher_checksum()}"


@cache
def _matcher_checksum() -> int:
    """Vectors from another version of the network mean nothing to this one."""
    return zlib.crc32(resource("weights", "matcher.onnx").read_bytes())


def _read(file: Path) -> tuple[list[IndexedPassage], str]:
    from alfred.networks.shipped import shipped_matcher

    try:
        pairs = document_passages(masked(document_text(file)))
    except InputError as error:
        return [], os.fsencode(str(error)).decode(errors="replace")
    except OSError as error:
        return [], f"Cannot read {_key(file)}: {error.strerror}. Check its permissions."
    passages = [Passage("knowledge", _key(Path(file.name)), *pair) for pair in pairs[:_MOST_PASSAGES]]
    indexed = [
        IndexedPassage(each, shipped_matcher().meaning(str(each)).astype("float16").tobytes()) for each in passages
    ]
    too_long = f"Only the first {_MOST_PASSAGES} passages of {_key(file)} are used. Split it into several files."
    return indexed, too_long if len(pairs) > _MOST_PASSAGES else ""
