"""The answer to "Why?": each step that Alfred took with a message, and all that he and the model said."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from alfred.domain.records import HistoryEntry
from alfred.ui.dialogs import Dialog
from alfred.ui.layouts import MARGIN, column, panel, row, scrolling
from alfred.ui.plain import Button, Label
from alfred.ui.wording import shortened, subject_of, tr

if TYPE_CHECKING:
    from alfred.engine.mail_desk import OpenMessage


def show_history(parent: QWidget, opened: OpenMessage) -> None:
    dialog, verdict = Dialog(parent, tr("Why?")), opened.summary.verdict
    reason = verdict.reason if verdict else tr("Alfred has not sorted this message.")
    heading = Label(shortened(subject_of(opened.mail.subject), 200), "heading")
    steps = scrolling(column(heading, Label(reason), *map(_entry, opened.history), None, gap=12, margins=MARGIN))
    footer = panel(row(None, Button(tr("Close"), dialog.accept), margins=12), "footer")
    dialog.setLayout(column(steps, footer, gap=0))
    dialog.resize(640, 540)
    dialog.open()


def _entry(entry: HistoryEntry) -> QWidget:
    if entry.kind == "exchange":
        speakers = {"system": tr("Instructions to the model"), "assistant": tr("The model"), "ai": tr("The model")}
        speaker = Label(speakers.get(entry.name, tr("To the model")), "muted")
        return panel(column(speaker, Label(entry.text), gap=4, margins=10), "card")
    name = Label(entry.name.replace("_", " ").capitalize(), "strong")
    took = tr("{:.1f} s").format(entry.seconds) if entry.seconds >= 1 else tr("{:.0f} ms").format(entry.seconds * 1000)
    note = [Label(entry.text, "muted")] if entry.text else []
    return panel(column(row(name, Label(took, "muted", wrap=False), grow=name), *note, gap=2))
