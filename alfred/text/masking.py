"""Takes card numbers, passwords and one-time codes out of text that a graph or a model is about to see."""

import re

CARD, PASSWORD, CODE = "[card number]", "[password]", "[code]"

_DIGIT_RUN = re.compile(r"(?<![\d+])\d+(?:[ \u00a0.-]\d+){0,12}")
_CARD_LENGTHS = range(19, 12, -1)
_CARD_WORD = re.compile(r"card|visa|amex|karte|carte|tarjeta|carta|cartão|kaart|卡|カード", re.IGNORECASE)
_PASSWORD_WORD = (
    r"(?:\b(?<!\[)(?:pass(?:word|phrase|wd)|pwd?(?!-)|p/w|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord"
    r"|hasło|пароль|api[ _-]?key|secret key|(?:access |auth )?token)\b|密码|密碼|パスワード|비밀번호)"
)
_LINKING = r"(?:\b(?:is(?: now| still)?|was|to|ist|lautet|est|es|è|é)\b\s*:?|[是为為は]\s*[:：]?)"
_SECRET = r"(?P<secret>\"[^\"\n]{1,80}\"|“[^”\n]{1,80}”|[!-~À-ÿ]*[!#-(*+\-/-9<->@-~À-ÿ])"
_LABEL = rf"{_PASSWORD_WORD}(?: (?:for|für|pour|para) [^\n:.]{{1,40}}?)?(?: is)?(?: ?[:：=]\s*| - (?=\S*\d))"
_PASSWORDS = (
    # After a colon any word is the password. In running text, only one that does not look like an ordinary word.
    (re.compile(rf"{_LABEL}(?P<secret>\w+(?: \w+){{1,5}})[ \t]*$", re.I | re.M), False),
    (re.compile(rf"{_LABEL}{_SECRET}", re.I), False),
    (re.compile(rf"{_PASSWORD_WORD}(?:[^\n.?!]{{0,50}}?{_LINKING})?\s*{_SECRET}", re.I), True),
    (re.compile(rf"{_PASSWORD_WORD}[^\n.?!]{{0,50}}?{_LINKING}\s*{_SECRET}", re.I), True),
)
_ORDINARY_WORD = re.compile(r"[A-ZÀ-Þ]?[a-zß-ÿ'’]+(?:-[a-z]+)?|[$€£]?\d{1,3}(?:[.,]\d+)?%?|[$€£]\S+")
_PLAIN_PASSWORD = re.compile(r"\b(?i:password) is (?:now )?(?P<secret>[A-Za-z]{5,})(?=[.,!\n]|\Z| and )")
_STATE_OF_A_PASSWORD = re.compile(
    r"\w+(?:ed|ing|en|able)|wrong|right|(?:in)?correct|(?:in)?valid|below|above|reset|blank|empty|secure|ready|gone|lost"
)
_SECURING = (
    r"verif\w+|security|log-?in|sign[ -]?in|one[ -]time|single[ -]use|auth\w*|reset|recovery|backup|2fa|sms|pass"
    r"|access|door|gate|alarm|entry|lock ?box|key ?safe|keypad|wi-?fi"
)
_SECRET_CODE = (
    rf"(?:\b(?:otp|2fa|cvv2?|cvc|(?-i:PIN|TAN)|(?:{_SECURING}) ?(?:code|pin)|\w*(?:sicherheits|bestätigungs|einmal)code"
    r"|(?:c[oó]digo|codice|code) d[ei] (?:v[eé]rifi|s[eé][cg]u|sicu|acc?e)\w+)\b"
    r"|验证码|驗證碼|校验码|动态码|認証コード|確認コード|인증번호)"
)
# With no word to say what it is for, a code is taken for a secret only if it is all digits.
_SOME_CODE = (
    r"(?:\b(?:your|the|this|my|enter|following|confirmation|ihr|dein|votre|su|tu|tuo) (?:(?-i:[A-Z]\w+) )?|(?m:^))"
    r"(?:code|pin|c[oó]digo|codice|код)\b"
)
_LEADS_TO = (
    r"(?:(?: (?:number|for|to|on|at|below|für|pour|para)\b[^\d.?!。]{0,50}?)?"
    rf"\s{{0,9}}(?:{_LINKING}|[:：=#-])|(?: number| below)?)\s{{0,20}}"
)
_DIGITS = r"(?<![A-Za-z\d$€£,.])(?:G-)?(?:\d{3}[ -]\d{3}|\d{4,8})(?![A-Za-z\d%€£]|[.,]\d)"
_DIGITS_OR_CAPITALS = rf"(?:{_DIGITS}|\b(?-i:(?=[A-Z]{{0,7}}\d)[A-Z\d]{{6,8}})\b)"
_CODES = (
    re.compile(rf"{_SECRET_CODE}{_LEADS_TO}(?P<secret>{_DIGITS_OR_CAPITALS})", re.I),
    re.compile(rf"{_SECRET_CODE}[^\d?!。]{{0,80}}\n\s*(?P<secret>{_DIGITS_OR_CAPITALS})[ \t]*$", re.I | re.M),
    re.compile(rf"{_SOME_CODE}{_LEADS_TO}(?P<secret>{_DIGITS})(?![^.\n]{{0,30}}(?:%| off\b|checkout))", re.I),
    re.compile(
        rf"(?P<secret>{_DIGITS})\s*(?:is|ist|est|es|as|是)\b[^\d.?!\n]{{0,40}}?(?:{_SECRET_CODE}|{_SOME_CODE})", re.I
    ),
    re.compile(r"\b(?:cvv2?|cvc|security code)\b\D{0,8}(?P<secret>\d{3})\b", re.I),
)
# These are secrets by their form alone.
_KEYS = re.compile(
    r"(?P<secret>(?<![\w/-])(?:pwd?[-_](?=[!-~]{4})|sk-(?=[\w-]{16})|gh[pousr]_|github_pat_|xox[abpr]-|AKIA(?=[A-Z\d]{16}))"
    r"[!-~]*[^\s.,;:)\"'>]|(?<=://)[^\s/:@]{1,64}:[^\s/@]{1,100}(?=@)"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}KEY-----)?)"
)
# Few texts hold either, and one search spares them all the others.
_ANY_PASSWORD_WORD = re.compile(_PASSWORD_WORD, re.IGNORECASE)
_ANY_CODE_WORD = re.compile(f"{_SECRET_CODE}|{_SOME_CODE}", re.IGNORECASE)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b")


def masked(text: str) -> str:
    ibans = {at for found in _IBAN.finditer(text) for at in range(*found.span())}  # one in ten passes for a card
    text = _DIGIT_RUN.sub(lambda run: run[0] if run.start() in ibans else _without_card(run), text)
    text = _KEYS.sub(PASSWORD, text)
    for pattern in _CODES if _ANY_CODE_WORD.search(text) else ():
        text = pattern.sub(lambda found: _replacing_secret(found, CODE), text)
    for pattern, in_running_text in _PASSWORDS if _ANY_PASSWORD_WORD.search(text) else ():
        text = pattern.sub(_without_odd_word if in_running_text else _without_password, text)
    return _PLAIN_PASSWORD.sub(
        lambda found: found[0] if _STATE_OF_A_PASSWORD.fullmatch(found["secret"]) else _without_password(found), text
    )


def _replacing_secret(found: re.Match[str], mask: str) -> str:
    return found.string[found.start() : found.start("secret")] + mask + found.string[found.end("secret") : found.end()]


def _without_password(found: re.Match[str]) -> str:
    return found[0] if found["secret"].startswith("[") else _replacing_secret(found, PASSWORD)


def _without_odd_word(found: re.Match[str]) -> str:
    secret = found["secret"]
    return found[0] if len(secret) < 4 or _ORDINARY_WORD.fullmatch(secret) else _without_password(found)


def _without_card(run: re.Match[str]) -> str:
    """A run may go on into the expiry date. A mistyped number fails its check, and is still a secret."""
    text = run[0]
    if len(text) < min(_CARD_LENGTHS):
        return text
    places = [index for index, character in enumerate(text) if character.isdigit()]
    is_named = len(places) >= 13 and _CARD_WORD.search(run.string[max(run.start() - 40, 0) : run.start()])
    for length in _CARD_LENGTHS:
        if length <= len(places) and not text[places[length - 1] + 1 :][:1].isdigit():
            digits = [int(text[index]) for index in places[:length]]
            if (2 <= digits[0] <= 6 and _passes_luhn(digits)) or (is_named and length in (15, 16)):
                return CARD + text[places[length - 1] + 1 :]
    return text


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0
