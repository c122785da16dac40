"""Builds raw messages byte by byte, so that a test can get any detail wrong on purpose."""

import base64

HEAD = b"From: Ann Lee <ann@example.org>\nTo: me@example.com\nSubject: Plans\nMessage-ID: <1@example.org>\n"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(40))


def as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def part(content_type, body, *headers):
    lines = [b"Content-Type: " + as_bytes(content_type), *map(as_bytes, headers)]
    return b"\n".join(lines) + b"\n\n" + as_bytes(body)


def encoded_part(content_type, content, *headers):
    return part(content_type, base64.encodebytes(as_bytes(content)), "Content-Transfer-Encoding: base64", *headers)


def attached(name, content=b"%PDF-1.4", content_type="application/pdf"):
    return encoded_part(content_type, content, f'Content-Disposition: attachment; filename="{name}"')


def multipart(subtype, *parts):
    boundary = b"b%d" % sum(map(len, parts))  # an outer multipart is always longer than an inner one
    body = b"".join(b"--%s\n%s\n" % (boundary, each) for each in parts) + b"--%s--\n" % boundary
    return part(f'multipart/{subtype}; boundary="{boundary.decode()}"', body)


def plain(text):
    return part("text/plain; charset=utf-8", text)


def html(markup):
    return part("text/html; charset=utf-8", markup)
