"""The frame of one page of setting up: a title, a form that scrolls, and buttons that stay in view."""

from PySide6.QtWidgets import QFrame

from alfred.ui.layouts import MARGIN, Part, centred, column, panel, row, scrolling

_WIDTH = 640


class Step(QFrame):
    def lay_out(self, body: list[Part], buttons: list[Part], results: tuple[Part, ...] = ()) -> None:
        """`results` stay in view too, above the buttons."""
        content = panel(column(*body, None, gap=12, margins=(MARGIN, 24, MARGIN, 12)))
        footer = panel(column(*results, row(*buttons), margins=(MARGIN, 12, MARGIN, 12)))
        scroller = scrolling(centred(content, _WIDTH))
        self.setLayout(column(scroller, panel(centred(footer, _WIDTH), "footer"), gap=0, grow=scroller))
