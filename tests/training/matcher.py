"""Builds the network that finds asks and grades passages, from the same public encoder as the intent classifier."""

import random
from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional

from alfred.learning.encoder import Encoder
from alfred.learning.matcher import ANSWER_BIAS, ASK_KINDS, LIKENESS_WEIGHT, MATCHER_FILE
from alfred.learning.sentences import sentences_of
from alfred.mime.quotes import new_words
from tests.training.layers import WIDTH, Trunk, batches_of, encoder_weights, export, fit, run_padded

_EPOCHS = 3
_ASK_BATCH = 32
_TEXTS_AT_ONCE = 16


class Network(nn.Module):
    def __init__(self, weights):
        super().__init__()
        self.trunk = Trunk(weights, layers=12, frozen=4)
        self.stakes = nn.Linear(WIDTH, 1)
        self.words = nn.Linear(WIDTH, 1)
        self.salience = nn.Linear(WIDTH, 1)
        self.kinds = nn.Linear(WIDTH, len(ASK_KINDS))
        nn.init.constant_(self.stakes.bias, -1)

    def forward(self, vectors, padding=None):
        states = self.trunk(vectors, padding).float()
        ignored = torch.zeros_like(states[..., :1]) if padding is None else padding[..., None]
        kept = ignored.exp()
        # In context, all pieces of a sentence grow alike. Their own vectors keep "half" apart from "full".
        own, in_context = (functional.normalize(each, dim=-1) for each in (vectors, states))
        share = self.words(states).float().sigmoid()
        pieces = functional.normalize(torch.cat([share * own, (1 - share) * in_context], -1), dim=-1)
        salient = ((self.salience(states).float() + ignored).softmax(1) * states).sum(1)
        return (
            functional.normalize((states * kept).sum(1), dim=-1),
            pieces * kept,
            (functional.softplus(self.stakes(states).float()) * kept)[..., 0],
            self.kinds(functional.dropout(salient, 0.1, self.training)).float(),
        )


def build(folder, rows, fact_sets):
    """After the intent classifier, whose table of pieces it shares."""
    torch.manual_seed(0)
    pieces, chance, network = Encoder(folder).pieces, random.Random(0), Network(encoder_weights())
    batches = []
    for _ in range(_EPOCHS):
        asks = [(pieces.of_sentence(text, before), kind) for text, before, kind in _asks(rows, fact_sets, chance)]
        epoch = [(_ask_loss, batch) for batch in batches_of(asks, _ASK_BATCH, chance)]
        epoch += [(_answer_loss, _dressed(each, chance)) for each in fact_sets]
        batches += chance.sample(epoch, len(epoch))
    fit(network, batches, lambda batch: batch[0](network, pieces, batch[1]), trunk_rate=1e-4, head_rate=2e-3)
    export(network, folder / MATCHER_FILE)


def labelled_sentences(rows):
    """Each with the sentence before it, and its kind of ask or None."""
    for row in rows:
        if "asks" in row:
            for before, sentence in pairwise(["", *sentences_of(new_words(row["text"]))]):
                yield sentence, before, row["asks"].get(sentence)


def _asks(rows, fact_sets, chance):
    sentences = list(labelled_sentences(rows))
    background = [text for text, _, kind in sentences if kind is None]
    quiet = [row for row in rows if row["label"] in ("thank_you", "information") and not row.get("reply")]
    answered = [text for each in fact_sets for text, answers in each["questions"] if answers]
    one_sentence = [text for text in answered if len(sentences_of(text)) == 1]
    return [
        *(each for each in sentences if each[2] or chance.random() < 0.5),
        *((text, "", None) for row in chance.sample(quiet, 80) for text in sentences_of(row["text"])[:3]),
        *(
            (text, chance.choice(["", *chance.sample(background, 1)]), "fact")
            for text in chance.sample(one_sentence, 500)
        ),
    ]


def _ask_loss(network, pieces, batch):
    texts, kinds = zip(*batch, strict=True)
    targets = torch.tensor([ASK_KINDS.index(kind) for kind in kinds])
    return functional.cross_entropy(run_padded(network, pieces, texts)[3], targets, label_smoothing=0.03)


def _dressed(fact_set, chance):
    facts = [f"{heading}: {text}" if chance.random() < 0.85 else text for heading, text in fact_set["facts"]]
    return facts, fact_set["questions"]


def _answer_loss(network, pieces, batch):
    facts, questions = batch
    asked, asked_pieces, stakes = _read(network, pieces, [text for text, _ in questions])
    told, told_pieces, _ = _read(network, pieces, facts)
    missing = 1 - torch.einsum("qid,fjd->qfij", asked_pieces, told_pieces).amax(-1)
    odds = LIKENESS_WEIGHT * asked @ told.T - (stakes[:, None] * missing).sum(-1) + ANSWER_BIAS
    # "No answer" competes with the facts at log-odds of zero.
    targets = torch.zeros(len(questions), len(facts) + 1)
    for row, (_, answers) in enumerate(questions):
        targets[row, answers or [-1]] = 1 / max(len(answers), 1)
    choice = functional.cross_entropy(functional.pad(odds, (0, 1)), targets)
    each_pair = functional.binary_cross_entropy_with_logits(odds, (targets[:, :-1] > 0).float(), reduction="sum")
    return choice + 0.3 * each_pair / len(questions)


def _read(network, pieces, texts):
    """Short and long texts go through apart, since padding costs as much as text."""
    encoded = [pieces.of_sentence(text) for text in texts]
    order = sorted(range(len(texts)), key=lambda index: len(encoded[index]))
    parts = [
        run_padded(network, pieces, [encoded[index] for index in order[start : start + _TEXTS_AT_ONCE]])
        for start in range(0, len(order), _TEXTS_AT_ONCE)
    ]
    longest, back = parts[-1][2].shape[1], torch.tensor(order).argsort()
    return (
        torch.cat([part[0] for part in parts])[back],
        torch.cat([functional.pad(part[1], (0, 0, 0, longest - part[1].shape[1])) for part in parts])[back],
        torch.cat([functional.pad(part[2], (0, longest - part[2].shape[1])) for part in parts])[back],
    )
