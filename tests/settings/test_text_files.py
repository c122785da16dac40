import pytest

from alfred.errors import InputError
from alfred.settings.text_files import read_text

CHINESE = "您好，感谢您的来信。我们周二下午可以见面，请确认时间和地点。\n"
RUSSIAN = "Здравствуйте! Спасибо за письмо, встретимся во вторник."
POLISH = "Dziękuję za wiadomość, spotkajmy się we wtorek."


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")

    def save(text, encoding):
        (tmp_path / "reply.txt").write_bytes(text.encode(encoding))
        return tmp_path / "reply.txt"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [CHINESE, RUSSIAN, POLISH, "Да", "Yes"])
def test_unicode_is_read_with_or_without_a_mark(saved, text, encoding):
    assert read_text(saved(text, encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "It’s £40 – “all in”.",
        "Thanks, Zoë. See you at the café.",
        "Viele Grüße aus München, bis später.",
        "Merci, à très bientôt. Ça me convient pour la fête.",
        "¿Podemos hablar mañana? Gracias por la información.",
        "Obrigado pela informação, não há problema.",
        "Tak for din besked, vi ses på lørdag i København.",
    ],
)
def test_plainly_western_text_is_read(saved, text):
    assert read_text(saved(text, "cp1252")) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHINESE, "gbk"),
        ("Thanks, 王", "gbk"),
        ("謝謝您的來信", "cp950"),
        ("ありがとうございます", "cp932"),
        ("ありがとう", "iso2022_jp"),
        (RUSSIAN, "cp1251"),
        ("OK, да", "cp1251"),
        (POLISH, "cp1250"),
        ("Thank you, Mr Dvořák. Tuesday suits me well.", "cp1250"),
        ("Best regards, Łukasz", "cp1250"),
        ("Hvala, čujemo se sutra.", "cp1250"),
        ("Köszönöm, hétfőn találkozunk.", "cp1250"),
        ("Teşekkürler, yarın görüşürüz.", "cp1254"),
    ],
)
def test_another_code_page_is_refused_and_never_garbled(saved, text, encoding):
    with pytest.raises(InputError, match="UTF-8"):
        read_text(saved(text, encoding))


@pytest.mark.parametrize(("text", "encoding"), [(CHINESE, "gbk"), (POLISH, "cp1250")])
def test_the_machines_own_code_page_is_read(saved, monkeypatch, text, encoding):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert read_text(saved(text, encoding)) == text


@pytest.mark.parametrize(("text", "encoding"), [(CHINESE, "gbk"), (RUSSIAN, "cp1251")])
def test_a_caller_may_ask_for_a_guess(saved, text, encoding):
    assert read_text(saved(text, encoding), guess=True) == text
