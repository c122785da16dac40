"""Builds the intent classifier from a public multilingual sentence encoder."""

import random
import shutil
import tempfile
from pathlib import Path

import numpy as np

from alfred.classify.intent.classifier import IntentClassifier
from alfred.classify.intent.scores import COLUMNS, SPAM
from alfred.mime.text.quotes import new_words
from alfred.networks.encoder import NETWORK_FILE, VOCABULARY_FILE, Encoder
from alfred.networks.topics import unit_rows
from alfred.networks.vocabulary import Vocabulary
from training.intent_examples import letter_of, roughened, targets_of
from training.intent_network import fine_tuned
from training.intent_score import report
from training.intent_vocabulary import packed_table, pruned_tokenizer
from training.labelled_mail import labelled_rows, split_rows
from training.layers import encoder_file, encoder_weights, export
from training.public_mail import enron_for_training

EPOCHS = 4
BUSINESS_MAIL_AN_EPOCH = 200


def build(job):
    """The network that is kept learns from all the mail, so the score is that of a twin that learns from less."""
    weights, rows, (learned, held_out) = encoder_weights(), labelled_rows(), split_rows()
    business_mail = [mail for _, mail in job.sample(enron_for_training(job.data), 4)]
    if not (job.into / VOCABULARY_FILE).exists():  # the matcher and the owner's stored corrections rest on it too
        _build_vocabulary(job, job.sample(rows, 500), weights)
    vocabulary = job.vocabulary()

    def train(folder, rows):
        chances = map(random.Random, range(job.epochs(EPOCHS)))
        epochs = [_examples(vocabulary, job.sample(rows, 28), business_mail, chance) for chance in chances]
        export(fine_tuned(weights, vocabulary, epochs), folder / NETWORK_FILE)

    train(job.into, rows)
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(job.into / VOCABULARY_FILE, scratch)
        train(Path(scratch), learned)
        report(IntentClassifier(Encoder(Path(scratch))), job.sample(held_out, 40))


def _build_vocabulary(job, rows, weights):
    texts = [f"{row['subject']}\n{row['text']}" for row in rows]
    tokenizer, kept = pruned_tokenizer(job, encoder_file("sentencepiece.bpe.model"), texts)
    stored = packed_table(weights["embeddings.word_embeddings.weight"].numpy()[kept])
    stored["tokenizer"] = np.frombuffer(tokenizer, np.uint8)
    vocabulary = Vocabulary(lambda: stored)
    topics = np.stack([vocabulary.topic(vocabulary.of(*letter_of(row))) for row in rows])
    np.savez_compressed(job.into / VOCABULARY_FILE, **stored, **_topic_space(topics))


def _examples(vocabulary, rows, business_mail, chance):
    """`business_mail` is real, and teaches only that such mail is not spam."""
    not_spam = np.full(COLUMNS, np.nan, np.float32)
    not_spam[SPAM] = 0
    real = chance.sample(business_mail, min(len(business_mail), BUSINESS_MAIL_AN_EPOCH))
    return [
        *((vocabulary.of(*letter_of(row)), targets_of(row)) for row in roughened(rows, chance)),
        *((vocabulary.of(mail, new_words(mail.text)), not_spam) for mail in real),
    ]


def _topic_space(topics):
    directions = unit_rows(topics)
    spreads, axes = np.linalg.eigh(np.cov(directions.T))
    whitening = axes / np.sqrt(spreads + 0.3 * spreads.mean())
    return {"topic_centre": directions.mean(axis=0), "topic_whitening": whitening.astype(np.float16)}
