"""Turns a pair of texts into the tokens of a downloaded network."""

from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from alfred.networks.deberta import MOST_TOKENS
from alfred.networks.reader_tasks import Case


def open_tokenizer(folder: Path) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
    return tokenizer.compile()


def tokens_of(tokenizer: CompiledTokenizer, case: Case) -> list[int]:
    """Without square brackets, so that a "[SEP]" in a message is only text."""
    first, second = (" ".join(each.encode(errors="replace").decode().replace("[", "(").split()) for each in case)
    return list(tokenizer.encode((first, second)).ids)
