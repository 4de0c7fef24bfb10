"""Django's SMTP backend, for a login outside ASCII too: smtplib cannot encode one, and SMTP takes UTF-8."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp


def _encoded(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()


class SMTP(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            lines = ["AUTH PLAIN", _encoded(f"\0{user}\0{password}")]
        else:
            lines = ["AUTH LOGIN", _encoded(user), _encoded(password)]
        for line in lines:
            code, reply = self.docmd(line)
            if code != 334:  # "go on"
                break
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class SMTPOverTLS(SMTP, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[SMTP]:
        return SMTPOverTLS if self.use_ssl else SMTP
