import struct

import pytest
from compressed_rtf import compress
from hypothesis import given, settings
from hypothesis import strategies as st

from alfred.domain.mail import OMITTED_SIZE_HEADER, Attachment
from alfred.errors import InputError
from alfred.mime.attachments import attachment_content, safe_file_name
from alfred.mime.reader import read_mail
from tests.support.raw_mail import HEAD, PNG, as_bytes, attached, encoded_part, multipart, part, plain


def message(*parts):
    return HEAD + multipart("mixed", plain("Hello"), *parts)


@pytest.mark.parametrize(
    ("parameters", "name"),
    [
        ('filename="a; b.pdf"', "a; b.pdf"),
        ("filename=two words.pdf; size=3", "two words.pdf"),
        ("filename=voilà", "voilà"),
        (r'filename="say \"hi\".pdf"', 'say "hi".pdf'),
        ("filename=plain.pdf; filename*=UTF-8'de'Gr%C3%BC%C3%9Fe.pdf", "Grüße.pdf"),
        ("filename*1*=%BD%A0; filename*0*=utf-8''%E4;\n filename*2=\"100%25.pdf\"", "你100%25.pdf"),
        ('filename="=?gb2312?B?t6LGsQ==?=.pdf"', "发票.pdf"),
        ('filename="报价单.pdf"'.encode("gbk"), "报价单.pdf"),
        ('filename="photo\u202egpj.exe"', "photogpj.exe"),
        ("", "attachment.pdf"),
    ],
)
def test_file_names_are_decoded(parameters, name):
    raw = message(part("application/pdf", "abc", b"Content-Disposition: attachment; " + as_bytes(parameters)))
    assert read_mail(raw).attachments == (Attachment(name, "application/pdf", 3),)


def test_content_comes_back_byte_for_byte():
    binary = b"\r\n\x00\n\r--\xff"
    raw = message(attached("a.png", PNG, "application/octet-stream"), part("application/zip; name=b.zip", binary))
    assert [(each.type, each.size) for each in read_mail(raw).attachments] == [
        ("application/octet-stream", len(PNG)),
        ("application/zip", len(binary)),
    ]
    assert [attachment_content(raw, 0), attachment_content(raw, 1)] == [PNG, binary]


def test_an_attached_text_file_is_not_part_of_the_text():
    mail = read_mail(message(attached("a.txt", "notes", "text/plain"), part("text/plain; name=b.txt", "log")))
    assert (mail.text, [each.name for each in mail.attachments]) == ("Hello", ["a.txt", "b.txt"])


@pytest.mark.parametrize("index", [-1, 1])
def test_asking_for_an_attachment_that_is_not_there_is_an_input_error(index):
    with pytest.raises(InputError, match="no attachment"):
        attachment_content(message(attached("a.pdf")), index)


def test_a_part_left_on_the_server_reports_its_size_and_the_others_keep_their_index():
    forwarded = part("message/rfc822", message(attached("inner.pdf")))
    whole = message(forwarded, attached("last.pdf", b"last"))
    slim = message(part("message/rfc822", "", f"{OMITTED_SIZE_HEADER}: 5000000"), attached("last.pdf", b"last"))
    assert [(each.name, each.size) for each in read_mail(slim).attachments] == [
        ("message.eml", 5_000_000),
        ("last.pdf", 4),
    ]
    assert [each.name for each in read_mail(whole).attachments] == ["message.eml", "last.pdf", "inner.pdf"]
    assert attachment_content(whole, 1) == b"last"


def test_a_part_with_content_cannot_claim_to_be_left_on_the_server():
    assert read_mail(HEAD + part("text/plain", "Hello", f"{OMITTED_SIZE_HEADER}: 9")).text == "Hello"


def tnef(*attributes):
    packed = (struct.pack("<BHHI", 1, key, 6, len(value)) + value + b"\0\0" for key, value in attributes)
    return b"\x78\x9f\x3e\x22\0\0" + b"".join(packed)


def one_property(identifier, kind, value):
    return struct.pack("<IHHII", 1, kind, identifier, 1, len(value)) + value + bytes(-len(value) % 4)


WINMAIL = tnef(
    (0x9003, one_property(0x1013, 0x102, b"<p>From Outlook</p>")),
    (0x9002, bytes(14)),
    (0x8010, b"ANGEBO~1.PDF\0"),
    (0x800F, b"%PDF offer"),
    (0x9005, one_property(0x3707, 0x1F, "Angebot März.pdf\0".encode("utf-16-le"))),
)


def test_the_files_and_body_inside_winmail_dat_are_taken_out():
    raw = HEAD + multipart("mixed", plain(""), encoded_part("application/ms-tnef", WINMAIL))
    mail = read_mail(raw)
    assert (mail.text, [each.name for each in mail.attachments]) == (
        "From Outlook",
        ["winmail.dat", "Angebot März.pdf"],
    )
    assert attachment_content(raw, 1) == b"%PDF offer"


def test_a_winmail_dat_cut_off_anywhere_is_still_listed():
    for length in range(len(WINMAIL)):
        mail = read_mail(message(attached("winmail.dat", WINMAIL[:length], "application/octet-stream")))
        assert (mail.problem, mail.text, mail.attachments[0].name) == ("", "Hello", "winmail.dat")


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Angebot März.pdf", "Angebot März.pdf"),
        ("../../.profile", "profile"),
        ("C:\\Windows\\a.dll", "a.dll"),
        ("report.txt:stream", "report.txt_stream"),
        ("what?*.txt. ", "what__.txt"),
        ("NUL.tar.gz", "_NUL.tar.gz"),
        ("com1", "_com1"),
        ("console.log", "console.log"),
        ("a\u202e\x00\nb", "a b"),
        ("..", "attachment"),
        ("长" * 300 + ".pdf", "长" * 65 + ".pdf"),
    ],
)
def test_a_file_name_is_made_safe(name, safe):
    assert safe_file_name(name) == safe


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(max_size=400) | st.text('./\\: "con1', max_size=12))
def test_any_name_becomes_one_harmless_path_component(name):
    safe = safe_file_name(name)
    assert 0 < len(safe.encode()) < 255
    assert not set(safe) & set('/\\<>:"|?*\0\n')
    assert safe == safe.strip(". ")


@pytest.mark.parametrize("is_compressed", [True, False])
@pytest.mark.parametrize(
    "rtf",
    [
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}\f0 Two caf\'e9 tables\par}",
        rb"{\rtf1\ansi\fromhtml1{\*\htmltag64 <p>}Two caf\u233? tables{\*\htmltag72 </p>}}",
    ],
)
def test_a_rich_text_body_in_winmail_dat_is_read(rtf, is_compressed):
    winmail = tnef((0x9003, one_property(0x1009, 0x102, compress(rtf, is_compressed))))
    raw = HEAD + multipart("mixed", plain(""), encoded_part("application/ms-tnef", winmail))
    assert read_mail(raw).text == "Two café tables"
