"""The passages of the owner's documents, with an index of their words and a vector of their meaning."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from alfred.domain.replies import Document, Passage
from alfred.store.database import Database
from alfred.store.search import any_word_of, indexable


@dataclass(frozen=True)
class IndexedPassage:
    passage: Passage
    meaning: bytes


class Knowledge:
    def __init__(self, database: Database) -> None:
        self._database = database

    def documents(self) -> list[Document]:
        rows = self._database.rows(
            "SELECT path, (SELECT count(*) FROM passages WHERE document = path), problem FROM documents ORDER BY path"
        )
        return [Document(*row) for row in rows]

    def stamps(self) -> dict[str, str]:
        return {row["path"]: row["stamp"] for row in self._database.rows("SELECT path, stamp FROM documents")}

    def replace(self, path: str, stamp: str, passages: Sequence[IndexedPassage], problem: str) -> None:
        with self._database.transaction():
            self.forget(path)
            self._database.write("INSERT INTO documents VALUES (?, ?, ?)", path, stamp, problem)
            for each in passages:
                added = self._database.insert(
                    "INSERT INTO passages (document, title, heading, text, meaning) VALUES (?, ?, ?, ?, ?)",
                    *(path, each.passage.title, each.passage.heading, each.passage.text, each.meaning),
                )
                words = indexable(str(each.passage))
                self._database.write("INSERT INTO passage_words (rowid, text) VALUES (?, ?)", added, words)

    def forget(self, path: str) -> None:
        with self._database.transaction():
            self._database.write(
                "DELETE FROM passage_words WHERE rowid IN (SELECT id FROM passages WHERE document = ?)", path
            )
            self._database.write("DELETE FROM documents WHERE path = ?", path)

    def meanings(self) -> dict[int, bytes]:
        return {row["id"]: row["meaning"] for row in self._database.rows("SELECT id, meaning FROM passages")}

    def sharing_words(self, query: str, limit: int) -> list[int]:
        """Best first."""
        expression = any_word_of(query)
        if not expression:
            return []
        return self._database.column(
            "SELECT rowid FROM passage_words WHERE passage_words MATCH ? ORDER BY rank LIMIT ?", expression, limit
        )

    def passages(self, ids: Sequence[int]) -> list[Passage]:
        rows = self._database.rows(
            "SELECT title, heading, text FROM json_each(?) CROSS JOIN passages ON passages.id = value", json.dumps(ids)
        )
        return [Passage("knowledge", *row) for row in rows]
