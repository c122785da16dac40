"""The menu bar. A single letter only ever moves about; whatever changes mail takes a modifier key."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from alfred.ui.lists.sidebar import place_names
from alfred.ui.mail_page import MailPage
from alfred.ui.plain import Command
from alfred.ui.wording import tr


def fill_menus(bar: QMenuBar, page: MailPage, *own: QAction | None) -> list[QAction]:
    """`own` goes in the first menu. Returns the commands that move about in the page."""
    view, reply, rows = page.reader.view, page.reader.reply, page.lists.list
    corrections = (view.decisions.category, view.decisions.needs_reply, view.decisions.rule)
    places: list[QAction] = [
        Command(page, name, partial(page.show_place, place), f"Ctrl+{number}")
        for number, (place, name) in enumerate(place_names().items(), start=1)
    ]
    steps: list[QAction] = [
        Command(page, tr("&Next message"), partial(rows.step, 1), "J", "Alt+Down"),
        Command(page, tr("&Previous message"), partial(rows.step, -1), "K", "Alt+Up"),
        Command(page, tr("Scroll the message &down"), partial(view.scroll_by_page, 1), "PgDown"),
        Command(page, tr("Scroll the message &up"), partial(view.scroll_by_page, -1), "PgUp"),
        Command(page, tr("&Search"), page.start_search, "Ctrl+F", "/"),
        Command(page, tr("&Back to the list"), page.back_to_list, "Esc"),
    ]
    for step in steps[:4]:
        step.setAutoRepeat(True)
    menus: dict[str, tuple[QAction | None, ...]] = {
        tr("&File"): own,
        tr("&Go"): (*places, None, *steps),
        tr("&Message"): (page.toast.undo, None, view.mark_spam, view.mark_ham, None, *corrections, None, view.why),
        tr("&Reply"): (
            *(reply.write, reply.ask_alfred, reply.instruct, None),
            *(reply.reply_all, reply.attach, reply.versions, None),
            *(reply.approve, reply.discard, reply.dismiss),
        ),
    }
    for title, commands in menus.items():
        menu = bar.addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                menu.addAction(command)
    return [*places, *steps]
