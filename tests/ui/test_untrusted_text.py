import os
import select
import socket
from email.message import EmailMessage

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from alfred.domain.mail import Address
from alfred.engine.mailbox.composing import Composing
from alfred.ui.plain import Button, Label
from alfred.ui.replying.heading_field import AddressField, findable
from tests.support.letters import INQUIRY


class Bait:
    """A picture on disk and a loopback port, which both notice being touched."""

    def __init__(self, path, listener):
        picture = QImage(8, 8, QImage.Format.Format_RGB32)
        picture.fill(0)
        picture.save(str(path))
        os.utime(path, (1, 2))  # read before it was written, so the next read is recorded
        self.path, self._listener = path, listener
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/pixel.png"
        self.markup = f"<img src='{path}'><img src='{self.url}'><b>A&B</b>"

    @property
    def was_touched(self):
        return self.path.stat().st_atime != 1 or bool(select.select([self._listener], [], [], 0)[0])


@pytest.fixture
def bait(tmp_path, qapp):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield Bait(tmp_path / "secret.png", listener)


def test_the_bait_does_notice_an_ordinary_label(bait, qtbot):
    label = QLabel(bait.markup)
    qtbot.addWidget(label)
    label.grab()
    assert bait.was_touched


def test_nothing_that_a_message_a_model_or_a_server_names_is_loaded(launch, account, mailbox, smtp, endpoint, bait):
    message = EmailMessage()
    message["From"] = f'"{bait.markup}" <priya@raman-bakery.example>'
    message["To"] = mailbox.address
    message["Subject"] = bait.markup
    message.set_content(
        f"<link rel=stylesheet href='{bait.url}'><body background='{bait.path}'><p>{INQUIRY['body']}</p>{bait.markup}"
        f"<img src='{bait.path.as_uri()}' alt=\"{bait.markup}\"><p>{bait.markup.replace('<', '&lt;')}</p>"
        f"<a href='{bait.url}?{bait.markup.replace(chr(39), '')}'>link</a><img src='cid:drawing'>",
        subtype="html",
    )
    size = "width='9' height='9'"
    drawing = f"<svg xmlns='http://www.w3.org/2000/svg' {size}><image href='{bait.path}' {size}/></svg>"
    message.add_related(drawing.encode(), "image", "png", cid="<drawing>")
    message.add_attachment(b"data", "application", "pdf", filename=bait.markup)
    mailbox.deliver(message.as_bytes())
    endpoint.script(f"Thank you for writing. <img src='{bait.path}'>")
    smtp.data_reply = f"554 {bait.markup}"

    def look():
        for widget in owner.visible(QWidget):
            tip = QTextDocument()
            tip.setHtml(widget.toolTip())
            tip.size()
        widget.window().grab()

    owner = launch(account, model=endpoint.choice)
    owner.until(lambda: owner.engine and owner.engine.mail.sorted_messages())
    (summary,) = owner.engine.mail.sorted_messages()
    owner.engine.mail.mark(summary.id, "ham")
    owner.engine.draft(summary.id, f"Say {bait.markup}")  # or a draft that names a file would be dropped
    owner.open(bait.markup)
    owner.until(owner.editor.toPlainText)
    assert bait.markup in owner.words
    assert bait.markup in owner.body.toPlainText()
    owner.type(bait.markup)
    look()
    for button in ("Why?", "Versions…", "Preview"):
        owner.click(button)
        look()
        owner.click("Close")
    owner.click("Approve and send")
    owner.click("Open the outbox")
    owner.until(lambda: owner.buttons("Take back"))
    look()
    assert not bait.was_touched


def test_labels_buttons_and_tooltips_show_markup_as_text(bait, qtbot):
    label, button = Label(bait.markup, wrap=False), Button("A&B", print)
    for widget in (label, button):
        qtbot.addWidget(widget)
        widget.setToolTip(bait.markup)
        widget.grab()
        tip = QTextDocument()
        tip.setHtml(widget.toolTip())
        assert tip.toPlainText() == bait.markup
    assert button.shortcut().isEmpty()
    assert not bait.was_touched


def test_a_name_that_is_offered_for_an_address_is_shown_as_text(bait, qtbot):
    field = AddressField("To")
    qtbot.addWidget(field)
    field.show_people((), Composing)
    field.known = findable([Address(f"Priya {bait.markup}", "priya@raman-bakery.example")], Composing)
    with qtbot.waitActive(field):
        field.show()
        field.activateWindow()
    qtbot.waitUntil(lambda: field.hasFocus() or bool(field.activateWindow()) or bool(field.setFocus()))
    qtbot.keyClicks(field, "pri")
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    offers = QApplication.activePopupWidget()
    offers.grab()
    qtbot.keyClick(offers, Qt.Key.Key_Return)
    assert [each.address for each in field.people] == ["priya@raman-bakery.example"]
    assert not bait.was_touched


def test_a_link_opens_only_after_its_real_target_is_shown_and_never_a_file(launch, account, bait, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    owner = launch(account)
    owner.until(owner.page.isVisible)
    for link in (bait.path.as_uri(), "javascript:alert(1)", str(bait.path)):
        owner.body.anchorClicked.emit(QUrl(link))
        assert not owner.buttons("Open")
    owner.body.anchorClicked.emit(QUrl("https://bank.example@bänk.example/login"))
    owner.sees("Open a page at xn--bnk-qla.example?")
    assert opened == []
    owner.click("Open")
    assert [url.path() for url in opened] == ["/login"]
