"""Which links open, and how their targets are shown."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from alfred.ui.dialogs import confirm
from alfred.ui.wording import shortened, tr


def real_target(link: str) -> str:
    """In ASCII, so that a lookalike letter shows. Empty for anything but http, https and mailto."""
    url = QUrl(link)
    if not url.isValid() or url.scheme() not in ("http", "https", "mailto"):
        return ""
    return bytes(url.toEncoded().data()).decode("ascii")


def follow_link(parent: QWidget, link: str, *, is_spelled_out: bool) -> None:
    """Asks first, unless the link's own words are its target."""
    if not (target := real_target(link)):
        return
    url = QUrl(target)
    if is_spelled_out and not url.userInfo():
        QDesktopServices.openUrl(url)
        return
    host = url.host(QUrl.ComponentFormattingOption.FullyEncoded)
    question = tr("Open a page at {}?").format(host) if host else tr("Write to this address in your mail program?")
    confirm(parent, question, shortened(target, 600), tr("Open"), lambda: QDesktopServices.openUrl(url))
