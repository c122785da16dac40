"""Builds the intent classifier from a public multilingual sentence encoder."""

import random
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from alfred.learning.intent_scores import COLUMNS, SPAM
from alfred.mime.quotes import new_words
from alfred.networks.encoder import NETWORK_FILE, PIECES_FILE
from alfred.networks.pieces import Pieces
from alfred.networks.topics import unit_rows
from training.intent_examples import letter_of, roughened, targets_of
from training.intent_network import fine_tuned
from training.intent_vocabulary import packed_table, pruned_tokenizer
from training.layers import ENCODER, encoder_weights, export

EPOCHS = 4
BUSINESS_MAIL_AN_EPOCH = 200


def build(folder, rows, business_mail):
    """`business_mail` is real, and teaches only that such mail is not spam."""
    weights = encoder_weights()
    if not (folder / PIECES_FILE).exists():  # the matcher and the owner's stored corrections rest on these too
        _build_pieces(folder, rows, weights)
    with np.load(folder / PIECES_FILE) as stored:
        pieces = Pieces(stored)
    epochs = [_examples(pieces, rows, business_mail, random.Random(seed)) for seed in range(EPOCHS)]
    export(fine_tuned(weights, pieces, epochs), folder / NETWORK_FILE)


def _build_pieces(folder, rows, weights):
    texts = [f"{row['subject']}\n{row['text']}" for row in rows]
    tokenizer, kept = pruned_tokenizer(Path(hf_hub_download(ENCODER, "sentencepiece.bpe.model")), texts)
    stored = packed_table(weights["embeddings.word_embeddings.weight"].numpy()[kept])
    stored["tokenizer"] = np.frombuffer(tokenizer, np.uint8)
    pieces = Pieces(stored)
    topics = np.stack([pieces.topic(pieces.of(*letter_of(row))) for row in rows])
    np.savez_compressed(folder / PIECES_FILE, **stored, **_topic_space(topics))


def _examples(pieces, rows, business_mail, chance):
    not_spam = np.full(COLUMNS, np.nan, np.float32)
    not_spam[SPAM] = 0
    real = chance.sample(business_mail, BUSINESS_MAIL_AN_EPOCH)
    return [
        *((pieces.of(*letter_of(row)), targets_of(row)) for row in roughened(rows, chance)),
        *((pieces.of(mail, new_words(mail.text)), not_spam) for mail in real),
    ]


def _topic_space(topics):
    directions = unit_rows(topics)
    spreads, axes = np.linalg.eigh(np.cov(directions.T))
    whitening = axes / np.sqrt(spreads + 0.3 * spreads.mean())
    return {"topic_centre": directions.mean(axis=0), "topic_whitening": whitening.astype(np.float16)}
