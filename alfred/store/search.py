"""The full-text index."""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alfred.domain.mail import Mail
from alfred.errors import InputError
from alfred.notices import Notice
from alfred.store.database import Database
from alfred.store.envelopes import ID_MASK, UNSPACED_SCRIPTS, Envelope, Envelopes, search_key
from alfred.store.search_operators import Condition, condition_for
from alfred.store.search_query import Query, plain_form

# Scripts written without spaces. FTS5 would take a whole run for one word, so they are indexed as overlapping pairs.
_UNSPACED = re.compile(f"([{UNSPACED_SCRIPTS}]+)")
_INDEXED_CHARACTERS = 200_000
_MOST_TERMS = 100
_SMALL_INDEX, _SECONDS_BETWEEN_REWRITES, _PAGES_A_STEP = 5000, 86400, 2000
_HOLDS = "+e.key IN (SELECT rowid FROM {0} WHERE {0} MATCH ? AND rowid > ?)"
_IS_A_SOURCE = (
    "present AND role <> 'trash' AND coalesce(owner_label, iif(role = 'junk', 'spam', sorted_as), 'ham') <> 'spam'"
)


class IndexText(NamedTuple):
    words: str
    envelope: Envelope


def index_text(mail: Mail) -> IndexText:
    people = " ".join(f"{each.name} {each.address}" for each in (mail.sender, *mail.to, *mail.cc))
    files = " ".join(each.name for each in mail.attachments)
    words = indexable(f"{mail.subject}\n{people}\n{files}\n{mail.text[:_INDEXED_CHARACTERS]}")
    return IndexText(words, Envelope.of(mail))


def any_word_of(query: str) -> str:
    """An FTS5 expression that matches any of its words, for a ranked search."""
    words = re.findall(r"\w{2,}", indexable(query[:2000]))
    return " OR ".join(f'"{word}"' for word in dict.fromkeys(words))


def indexable(text: str) -> str:
    if text.isascii():
        return text
    return _UNSPACED.sub(lambda run: f" {_pairs(run[0])} {run[0][-1]} ", unicodedata.normalize("NFKC", text))


class SearchIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._envelopes = Envelopes(database)

    def add(self, entries: Sequence[tuple[int, float, IndexText]]) -> None:
        """Each entry is a message id, when it was received, and its `index_text`."""
        self._envelopes.add({message: text.envelope for message, _, text in entries})
        # FTS5 flushes its buffer whenever a key is lower than the last.
        rows = sorted((search_key(message, when), text.words) for message, when, text in entries)
        self._database.write_many("INSERT INTO words (rowid, text) VALUES (?, ?)", rows)
        checksums = [(key & ID_MASK, _checksum(text)) for key, text in rows]
        self._database.write_many("REPLACE INTO indexed_texts VALUES (?, ?)", checksums)

    def as_indexed(self, entries: Iterable[tuple[int, float, IndexText]]) -> dict[int, str]:
        """For `remove`: by message, the words under which it stands.

        Another version of Alfred may have read a message otherwise. Then its words are gathered from the whole index,
        which takes seconds: so call this outside a transaction.
        """
        found, unknown = {}, {}
        for message, when, (text, _) in entries:
            if self._database.value("SELECT checksum FROM indexed_texts WHERE message = ?", message) == _checksum(text):
                found[message] = text
            else:
                unknown[search_key(message, when)] = message
        if unknown:
            rows = self._database.rows(
                "SELECT doc, group_concat(term, ' ') FROM word_places"
                " WHERE doc IN (SELECT value FROM json_each(?)) GROUP BY doc",
                json.dumps(list(unknown)),
            )
            found |= {unknown[key]: words for key, words in rows}
        return found

    def remove(self, message: int, when: float, words: str) -> None:
        self._database.write(
            "INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", search_key(message, when), words
        )
        self._database.write("DELETE FROM indexed_texts WHERE message = ?", message)
        self._database.write("UPDATE index_upkeep SET has_remains = 1")

    def clear_remains(self, now: float) -> None:
        """FTS5 only marks what is removed. A large index is rewritten once a day, in steps that let others write."""
        has_remains, rewritten_at = self._database.rows("SELECT * FROM index_upkeep")[0]
        if not has_remains or (abs(now - rewritten_at) < _SECONDS_BETWEEN_REWRITES and self.size() > _SMALL_INDEX):
            return
        self._rewrite("words")
        self._rewrite("attached_words")
        self._database.write("UPDATE index_upkeep SET has_remains = 0, rewritten_at = ?", now)
        self._database.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def sent_mentioning(self, address: str, limit: int) -> list[int]:
        """The owner's own messages that hold the address anywhere, newest first."""
        return self._database.column(
            f"SELECT id FROM words CROSS JOIN messages ON id = words.rowid & {ID_MASK}"
            " WHERE words MATCH ? AND from_owner AND present AND role <> 'trash' ORDER BY words.rowid DESC LIMIT ?",
            *(" ".join(_phrases(plain_form(address))) or '""', limit),
        )

    def size(self) -> int:
        return int(self._database.value("SELECT count(*) FROM messages WHERE NOT erased"))

    def count_holding(self, word: str, is_prefix: bool) -> int:
        return int(self._database.value("SELECT count(*) FROM words WHERE words MATCH ?", _word(word, is_prefix)))

    def best_matches(self, words: Sequence[tuple[str, bool]], limit: int) -> list[int]:
        """Sources that hold any of the words, best first. Each word says whether it is a prefix."""
        return self._database.column(
            f"SELECT id FROM words CROSS JOIN messages ON id = words.rowid & {ID_MASK}"
            f" WHERE words MATCH ? AND {_IS_A_SOURCE} ORDER BY bm25(words), words.rowid DESC LIMIT ?",
            *(" OR ".join(_word(*each) for each in words) or '""', limit),
        )

    def newest(self, limit: int) -> list[int]:
        return self._database.column(
            f"SELECT id FROM messages WHERE {_IS_A_SOURCE} ORDER BY received_at DESC LIMIT ?", limit
        )

    def sources_among(self, messages: Sequence[int]) -> list[int]:
        return self._database.column(
            "SELECT messages.id FROM json_each(?) CROSS JOIN messages ON messages.id = value"
            f" WHERE {_IS_A_SOURCE} ORDER BY key",
            json.dumps(list(messages)),
        )

    def clear(self) -> None:
        """The words of attachments are kept with their messages, and only what was left of removed ones goes."""
        self._database.write("INSERT INTO words (words) VALUES ('delete-all')")
        self._database.write("DELETE FROM indexed_texts")
        self._database.write("INSERT INTO attached_words (attached_words) VALUES ('rebuild')")
        self._database.write("UPDATE index_upkeep SET has_remains = 1")

    def find(self, query: Query, own_addresses: Sequence[str], limit: int | None) -> list[int]:
        """Newest first. Each word or phrase may be in the message itself or in its documents."""
        phrases = list(dict.fromkeys(phrase for text in query.texts for phrase in _phrases(text)))
        if len(phrases) + len(query.operators) > _MOST_TERMS:
            raise InputError(Notice("search.too_long", most=_MOST_TERMS))
        wanted = [condition_for(each, own_addresses, self._database) for each in query.operators]
        if not phrases:
            return [key & ID_MASK for key in self._newest_keys(wanted, limit)] if wanted else []
        keys = self._newest_keys(wanted, limit, "words", " ".join(phrases))
        oldest = keys[-1] if limit and len(keys) == limit else 0  # nothing older can be among the newest
        for phrase in phrases if len(phrases) > 1 else ():
            wanted.append(
                Condition(f"({_HOLDS.format('attached_words')} OR {_HOLDS.format('words')})", (phrase, oldest) * 2)
            )
        wanted.append(Condition("attached_words.rowid > ?", [oldest]))
        keys += self._newest_keys(wanted, limit, "attached_words", " OR ".join(phrases))
        return [key & ID_MASK for key in sorted(set(keys), reverse=True)[: limit or None]]

    def _newest_keys(self, wanted: list[Condition], limit: int | None, index: str = "", match: str = "") -> list[int]:
        """The first table is read in the order of its keys, so nothing is sorted and a limit ends the work."""
        first, order = "envelopes AS e", "e.key"
        if index:
            first, order = f"{index} CROSS JOIN envelopes AS e ON e.key = {index}.rowid", f"{index}.rowid"
            wanted = [Condition(f"{index} MATCH ?", [match]), *wanted]
        return self._database.column(
            f"SELECT e.key FROM {first} CROSS JOIN messages AS m ON m.id = e.message"
            f" WHERE {' AND '.join(each.sql for each in wanted)} AND NOT m.erased AND m.draft_kind = 'reply'"
            f" ORDER BY {order} DESC LIMIT ?",
            *(value for each in wanted for value in each.values),
            limit or -1,
        )

    def _rewrite(self, index: str) -> None:
        pages = -_PAGES_A_STEP  # a negative count begins a whole rewrite
        while True:
            with self._database.connection() as connection:
                before = connection.total_changes
                self._database.write(f"INSERT INTO {index} ({index}, rank) VALUES ('merge', ?)", pages)
                if connection.total_changes - before < 2:
                    break
            pages = _PAGES_A_STEP


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _word(word: str, is_prefix: bool) -> str:
    """A word too short for a prefix is still looked for with the commonest endings."""
    endings = ('"*',) if is_prefix else ('"', 's"', 'e"', 'es"', 'y"', 'ed"', 'ing"')
    return " OR ".join(f'"{word}{ending}' for ending in endings)


def _pairs(run: str) -> str:
    return " ".join(map(str.__add__, run, run[1:]))


def _phrases(text: str) -> Iterable[str]:
    """As strings of FTS5, in which nothing is syntax."""
    for position, fragment in enumerate(_UNSPACED.split(text)):
        if position % 2:
            yield f'"{_pairs(fragment)}"' if len(fragment) > 1 else f'"{fragment}"*'
        elif any(character.isalnum() for character in fragment):
            plain = "".join(each if each.isprintable() and each != '"' else " " for each in fragment)
            yield f'"{plain}"'
