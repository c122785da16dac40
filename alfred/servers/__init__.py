"""Internal. IMAP, SMTP, OAuth, discovery, TLS and secrets."""
