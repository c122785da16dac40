"""Guesses a legacy charset from how ordinary the text looks in each candidate.

General detectors need a paragraph. Mail needs an answer for a subject of two words, in microseconds.
"""

import re
from functools import cache

_SAMPLE_BYTES = 240
_LABEL_BONUS = 0.35
_CONVINCING = 0.85
_MARGIN = 0.06  # in a near tie the earlier codec wins, because more mail is written in it
_PLAUSIBLE = 0.55
_PLAUSIBLE_AGAINST_A_LABEL = 0.75
_ENOUGH_TO_DOUBT_A_LABEL = 8  # bytes outside ASCII

# For each codec: the byte ranges of its everyday characters, and the few characters that fill most of any text.
_KANA = "".join(map(chr, range(0x3041, 0x30FD))) + "、。"
_RUSSIAN = "оеаинтс"
_PROFILES = {
    "gb18030": (
        ((0xA1A1, 0xA3FE), (0xA9A4, 0xA9EF), (0xB0A1, 0xD7F9)),
        "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用道行所然"
        "家事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心她本前开但因只从想实公司请您电话信件，。",
    ),
    "cp950": (
        ((0xA140, 0xA2FE), (0xA440, 0xC67E)),
        "的一是不了在人有我他這個們中來上大為和國地到以說時要就出會可也你對生能而子那得於著下自之年過發後作裡用道行所然"
        "家事成方多經麼去法學如都同現當沒動面起看定天分還進好小部其些主樣理心她本前開但因只從想實公司請您電話信件，。",
    ),
    "cp949": (
        ((0xA1A1, 0xA1FE), (0xB0A1, 0xC8FE)),
        "이다는의에을를하고가지기로한은서사도리자시대어아인수있나정해일적것들보라부니습합입요세안녕회내주전상그제만게"
        "면과와으스여우신비감공문성소장원구경동무연오메광드까",
    ),
    "cp932": (((0x8140, 0x8396), (0x889F, 0x9872)), _KANA),
    "euc_jp": (((0xA1A1, 0xA5F6), (0xB0A1, 0xCFD3)), _KANA),
    "cp1251": (((0xE0, 0xFF),), _RUSSIAN),
    "koi8-r": (((0xC0, 0xDF),), _RUSSIAN),
}
GUESSED_CODECS = frozenset({"cp1252", *_PROFILES})

_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_ASCII_BYTES = bytes(range(128))
_LONG_ASCII_RUN = re.compile(rb"(?<=[\x00-\x7f]{2})[\x00-\x7f]+(?=[\x00-\x7f])")
_REPEATS = re.compile(rb"([\x80-\xff].)\1{2,}")
_CAPITAL_INSIDE_WORD = re.compile("[а-я][А-Я]")
# In Western text an accented letter sits in a Latin word, and a symbol stands alone.
_WESTERN = re.compile(
    rb"\xa0+|(?<![\x80-\x9f\xa1-\xff])(?:"
    rb"[\x80\x84\x85\x91-\x97\x99\xa1-\xff](?![\x80-\x9f\xa1-\xff])"
    rb"|[\x80\x84\x85\x91-\x97\x99]{2,}+(?![\x80-\xff])"
    rb"|(?<=[A-Za-z])[\x85\x92-\x94\xbb\xc0-\xff]{2,3}(?![\x80-\xff])"
    rb"|[\x84\x91\x93\xab\xbf-\xff][\xc0-\xff](?=[a-z]))"
)


def guess_codec(data: bytes, labelled: str) -> str:
    """`labelled` is one of GUESSED_CODECS, which wins unless another is far more likely, or is ""."""
    first = _HIGH_BYTE.search(data)
    start = max(first.start() - 1, 0) if first else 0
    sample = data[start : start + _SAMPLE_BYTES]
    if len(sample.translate(None, _ASCII_BYTES)) < _SAMPLE_BYTES // 4:
        sample = _LONG_ASCII_RUN.sub(b"", data[start : start + 50 * _SAMPLE_BYTES])[: 2 * _SAMPLE_BYTES]
    sample = _REPEATS.sub(rb"\1", sample)  # a ruled line says nothing about the language
    if labelled and len(sample.translate(None, _ASCII_BYTES)) < _ENOUGH_TO_DOUBT_A_LABEL:
        return labelled
    best, best_score = labelled or "cp1252", _PLAUSIBLE_AGAINST_A_LABEL if labelled else _PLAUSIBLE
    for codec in dict.fromkeys((best, "cp1252", *_PROFILES)):
        score = _western_score(sample) if codec == "cp1252" else _score(sample, codec)
        score += _LABEL_BONUS * (codec == labelled)
        if score >= _CONVINCING:
            return codec
        if score > best_score:
            best, best_score = codec, score + _MARGIN
    return best


def _western_score(sample: bytes) -> float:
    return sum(map(len, _WESTERN.findall(sample))) / max(len(sample.translate(None, _ASCII_BYTES)), 1)


def _score(sample: bytes, codec: str) -> float:
    text = sample.decode(codec, "replace")
    count = max(len(text) - len(text.encode("ascii", "ignore")), 1)
    everyday, frequent = _characters(codec)
    everyday_share = sum(map(everyday.__contains__, text)) / count
    frequent_share = sum(map(frequent.__contains__, text)) / count
    faults = text.count("\ufffd", 0, -1) + len(_CAPITAL_INSIDE_WORD.findall(text))  # the sample may cut the last one
    penalty = 0.2 + 2 * faults / count if faults else 0
    return 0.7 * everyday_share + 0.3 * min(2 * frequent_share, 1) - penalty


@cache
def _characters(codec: str) -> tuple[frozenset[str], frozenset[str]]:
    ranges, frequent = _PROFILES[codec]
    decoded = (
        code.to_bytes(2 if code > 0xFF else 1).decode(codec, "replace")
        for low, high in ranges
        for code in range(low, high + 1)
        if codec not in ("gb18030", "cp949") or code & 0xFF > 0xA0  # the rest of each row is a vendor's extension
    )
    return frozenset(text for text in decoded if len(text) == 1 and text != "\ufffd"), frozenset(frequent)
