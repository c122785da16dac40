"""What one login needs."""

from base64 import b64encode
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Credentials:
    user: str
    secret: str = field(repr=False)
    is_token: bool = False

    def sasl_plain(self) -> bytes:
        return f"\0{self.user}\0{self.secret}".encode()

    def sasl_xoauth2(self) -> bytes:
        return f"user={self.user}\x01auth=Bearer {self.secret}\x01\x01".encode()

    def redact(self, reply: str) -> str:
        """Some servers repeat a command that they reject, secret and all."""
        encoded = [b64encode(form).decode() for form in (self.sasl_plain(), self.sasl_xoauth2(), self.secret.encode())]
        quoted = self.secret.replace("\\", "\\\\").replace('"', '\\"')
        # imaplib reports a reply as the repr of its bytes.
        escaped = [repr(form.encode())[2:-1] for form in (quoted, self.secret)]
        for form in filter(None, (*encoded, *escaped, quoted, self.secret)):
            reply = reply.replace(form, "***")
        return reply
