"""What the owner decides about the chosen mail, apart from its reply."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from alfred.domain.records import MessageSummary
from alfred.domain.verdict import Category
from alfred.ui.bridge import Bridge
from alfred.ui.oversight.rules import offer_rules
from alfred.ui.palette import Option, choose
from alfred.ui.plain import Command
from alfred.ui.toast import Toast
from alfred.ui.wording import category_names, tr


class Decisions(QObject):
    def __init__(self, parent: QWidget, bridge: Bridge, toast: Toast) -> None:
        super().__init__(parent)
        self._widget = parent
        self._bridge = bridge
        self._toast = toast
        self._chosen: list[MessageSummary] = []
        self.category = Command(self, tr("Change the &category…"), self._offer_categories, "C")
        self.needs_reply = Command(self, tr("Needs a r&eply"), partial(self._correct, None, True), "Shift+N")
        self.rule = Command(self, tr("Make a r&ule for this sender…"), self._offer_rules, "U")
        self.follow([])

    def follow(self, chosen: list[MessageSummary]) -> None:
        self._chosen = chosen
        for command in (self.category, self.needs_reply, self.rule):
            command.setEnabled(bool(chosen))

    def _offer_categories(self) -> None:
        options = [Option(name, partial(self._correct, each, None)) for each, name in category_names().items()]
        options.append(Option(tr("Needs a reply"), partial(self._correct, None, True)))
        options.append(Option(tr("Needs no reply"), partial(self._correct, None, False)))
        choose(self._widget, tr("Change the category"), options)

    def _correct(self, category: Category | None, needs_reply: bool | None) -> None:
        message = self._chosen[0].id
        self._bridge.quick(
            self,
            lambda engine: engine.teaching.correct(message, category=category, needs_reply=needs_reply),
            lambda _: self._toast.say(tr("Corrected.")),
        )

    def _offer_rules(self) -> None:
        offer_rules(self._widget, self._bridge, self._toast, self._chosen[0].sender.address)
