"""Bytes to a Mail."""

from alfred.domain.mail import Mail
from alfred.mime.contents import read_contents
from alfred.mime.envelope import body_charset, envelope_fields
from alfred.mime.parts import top_part


def read_mail(raw: bytes) -> Mail:
    try:
        message = top_part(raw)
        contents = read_contents(message)
        return Mail(
            **envelope_fields(message, body_charset(message)),
            text="\n\n".join(section.text for section in contents.sections),
            hidden_text="".join(section.hidden_text for section in contents.sections),
            links=tuple(link for section in contents.sections for link in section.links),
            attachments=tuple(attachment for attachment, _ in contents.files),
        )
    except Exception as error:
        return Mail(problem=str(error))
