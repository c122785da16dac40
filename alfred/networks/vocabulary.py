"""Turns a message into the tokens of words that the intent encoder reads."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alfred.domain.mail import Mail
from alfred.processes.idle import WhileUsed

_HEADING_TOKENS = 36
_BODY_TOKENS = 136
_OPENING_TOKENS = 60
_QUESTION_TOKENS = 46
_SENTENCE_TOKENS = 120
_CONTEXT_START, _CONTEXT_END = 12, 40
_CHARACTERS_AT_EACH_END = 3000
_COMMON_SHARE = 1e-4  # of all text

_LINK = re.compile(r"<?(?:https?://|www\.)([^\s/<>?#]{0,60})[!-~]*")
_INVISIBLE = re.compile("[\u00ad\u034f\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_RULE = re.compile(r"([^\w\s]|_)\1{3,}")
_LONG_CODE = re.compile(r"[A-Za-z0-9+/=_-]{32,}")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|(?<=[。？！])|\n\s*\n")


class _Tables:
    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        from sentencepiece import SentencePieceProcessor

        self.tokenizer = SentencePieceProcessor(model_proto=stored["tokenizer"].tobytes())
        self.codes, self.levels = stored["codes"], stored["levels"]
        self.scales, self.centre = stored["scales"], stored["centre"]


class Vocabulary:
    def __init__(self, load: Callable[[], Mapping[str, NDArray[Any]]]) -> None:
        self._tables = WhileUsed(lambda: _Tables(load()))

    @property
    def _tokenizer(self) -> Any:
        return self._tables().tokenizer

    def of(self, mail: Mail, words: str) -> list[int]:
        """Who wrote, the subject, and as much of the body as can be read in the time allowed."""
        # The mailbox tells a person from "billing" or "no-reply". The domain would only be learned by rote.
        mailbox = mail.sender.address.partition("@")[0]
        heading = self._encode(f"{mailbox[:20]}@ {mail.subject[:300]}")[:_HEADING_TOKENS]
        start, end = self._tokenizer.bos_id(), self._tokenizer.eos_id()
        return [start, *heading, end, *self._body(words), end]

    def of_sentence(self, text: str) -> list[int]:
        return [self._tokenizer.bos_id(), *self._encode(text)[:_SENTENCE_TOKENS], self._tokenizer.eos_id()]

    def of_context(self, text: str) -> list[int]:
        """Its start, which names the subject, and its end, which is nearest to the sentence."""
        tokens = self._encode(text)
        del tokens[_CONTEXT_START:-_CONTEXT_END]
        return [*tokens, self._tokenizer.eos_id()] if tokens else []

    def vectors(self, tokens: list[int]) -> NDArray[np.float32]:
        tables = self._tables()
        codes = tables.codes[tokens]
        values = tables.levels.take(np.concatenate([codes >> 4, codes & 15], axis=-1))
        return np.asarray(values * tables.scales[tokens] + tables.centre, np.float32)

    def topic(self, tokens: list[int]) -> NDArray[np.float32]:
        """A vector of what the text is about, in which common tokens count for little."""
        tokenizer, centre = self._tokenizer, self._tables().centre
        distinct = sorted(set(tokens).difference(range(tokenizer.eos_id() + 1)))
        shares = np.exp([tokenizer.get_score(token) for token in distinct])
        return np.asarray(_COMMON_SHARE / (_COMMON_SHARE + shares) @ (self.vectors(distinct) - centre), np.float32)

    def _body(self, words: str) -> list[int]:
        """Of a long text: its opening, its questions, then its last sentences, all in their own order."""
        if len(words) > 2 * _CHARACTERS_AT_EACH_END:
            words = f"{words[:_CHARACTERS_AT_EACH_END]}\n\n{words[-_CHARACTERS_AT_EACH_END:]}"
        whole = self._encode(words)
        if len(whole) <= _BODY_TOKENS:
            return whole
        sentences = _SENTENCE_END.split(words)
        tokens: list[int] = []
        questions: list[int] = []
        for sentence in sentences:
            start = len(tokens)
            tokens += self._encode(sentence)
            if sentence.endswith(("?", "？")):
                questions += range(max(start, len(tokens) - _QUESTION_TOKENS), len(tokens))
        places = range(len(tokens))
        wanted = dict.fromkeys([*places[:_OPENING_TOKENS], *questions[-_QUESTION_TOKENS:], *reversed(places)])
        return [tokens[place] for place in sorted(list(wanted)[:_BODY_TOKENS])]

    def _encode(self, text: str) -> list[int]:
        text = _LINK.sub(r"http://\1", _INVISIBLE.sub("", text))
        text = _LONG_CODE.sub(" ", _RULE.sub(r"\1", text))
        # Vocabulary in capitals are rare, and the encoder knows little of them.
        shouted = sum(map(str.isupper, text)) > max(8, sum(map(str.islower, text)))
        return list(self._tokenizer.encode(text.lower() if shouted else text))
