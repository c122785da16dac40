"""The three columns, kept in step with each other and with the store."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter

from alfred.errors import AlfredError
from alfred.ui.bridge import Bridge
from alfred.ui.lists.list_pane import ListPane
from alfred.ui.lists.sidebar import Sidebar
from alfred.ui.overview import Overview, Place, read_overview
from alfred.ui.reading.reading_pane import ReadingPane
from alfred.ui.toast import Toast


class MailPage(QSplitter):
    refreshed = Signal(Overview)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._is_loading = False
        self._must_reload = False
        self._may_move_on = False
        self._sought: int | None = None  # a message to select once the list has been read again
        self.toast = Toast()
        self.sidebar, self.lists, self.reader = Sidebar(), ListPane(self.toast), ReadingPane(bridge, self.toast)
        for part in (self.sidebar, self.lists, self.reader):
            self.addWidget(part)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(2, 1)
        self.setSizes([self.sidebar.minimumWidth(), 320, 480])

        self.sidebar.chosen.connect(self.lists.show_place)
        self.lists.listing_changed.connect(self.refresh)
        self.lists.started_afresh.connect(lambda: self.reader.open(None))
        self.lists.list.chosen.connect(lambda row: self.reader.open(row.message))
        self.reader.decided.connect(self._move_on)
        self.reader.message_wanted.connect(self.show_message)
        bridge.changed.connect(self.refresh)

    def show_place(self, place: Place) -> None:
        self.sidebar.mark(place)
        self.lists.show_place(place)
        self.lists.list.setFocus()

    def show_message(self, message: int) -> None:
        """It need not be in the list."""
        self.reader.open(message)
        self._sought = message
        self.refresh()

    def start_search(self) -> None:
        self.lists.search.setFocus()
        self.lists.search.selectAll()

    def back_to_list(self) -> None:
        if self.lists.search.hasFocus() or self.lists.list.hasFocus():
            self.lists.search.clear()
        self.lists.list.setFocus()

    def refresh(self) -> None:
        self._must_reload = self._is_loading
        if not self._is_loading:
            self._is_loading = True
            self._bridge.quick(self, partial(read_overview, listing=self.lists.listing), self._show, self._fail)

    def _move_on(self) -> None:
        """Only the owner's decision moves the reader on. Mail that leaves the list by itself stays open."""
        self._may_move_on = True
        self.lists.list.setFocus()
        self.refresh()

    def _show(self, overview: Overview) -> None:
        self._is_loading = False
        self.sidebar.follow(overview)
        if overview.listing == self.lists.listing:
            self.lists.follow(overview)
            self._settle_selection()
        self.refreshed.emit(overview)
        if self._must_reload:
            self.refresh()

    def _settle_selection(self) -> None:
        rows = self.lists.list
        if self._sought is not None and self._sought == self.reader.wanted:
            rows.select_message(self._sought)
        elif not rows.has_selection and (self._may_move_on or self.reader.wanted is None):
            if rows.rows:
                rows.step(0)
            else:
                self.reader.open(None)
        self._sought, self._may_move_on = None, False

    def _fail(self, error: AlfredError) -> None:
        self._is_loading = False
        self._bridge.report(error)
        if self._must_reload:
            self.refresh()
