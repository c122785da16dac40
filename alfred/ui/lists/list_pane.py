"""The middle column: the search box and the list, or why the list is empty."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget

from alfred.ui.layouts import column, row
from alfred.ui.lists.row_list import RowList
from alfred.ui.lists.rows import row_for
from alfred.ui.notices import EmptyState
from alfred.ui.overview import PAGE_SIZE, Listing, Overview, Place
from alfred.ui.plain import Field
from alfred.ui.toast import Toast
from alfred.ui.wording import tr

_SEARCH_PAUSE_MS = 150


class ListPane(QFrame):
    listing_changed = Signal()
    started_afresh = Signal()

    def __init__(self, toast: Toast) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setMinimumWidth(270)
        self.listing = Listing()
        self.list = RowList()
        self.search = Field(tr("Search all mail"), tr("Search all mail"))
        self.search.setClearButtonEnabled(True)
        self._empty = EmptyState()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.list)
        self._pages.addWidget(self._empty)
        self.setLayout(column(row(self.search, margins=10), self._pages, toast, gap=0, grow=self._pages))

        self._typing = QTimer(self, singleShot=True, interval=_SEARCH_PAUSE_MS)
        self._typing.timeout.connect(lambda: self._list(Listing(self.listing.place, self.search.value)))
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self.list.setFocus)
        self.list.neared_end.connect(self._grow)

    def show_place(self, place: Place) -> None:
        self.search.clear()
        self._list(Listing(place))

    def follow(self, overview: Overview) -> None:
        has_model = overview.settings.model.kind != "none"
        self.list.show_rows([row_for(item, has_model=has_model) for item in overview.items])
        if not overview.items:
            self._empty.say(*_why_empty(overview))
        self._pages.setCurrentWidget(self.list if overview.items else self._empty)

    def _list(self, listing: Listing) -> None:
        if (listing.place, listing.query) != (self.listing.place, self.listing.query):
            self.listing = listing
            self.list.start_afresh()
            self.started_afresh.emit()
            self.listing_changed.emit()

    def _grow(self) -> None:
        if len(self.list.rows) >= self.listing.limit:
            self.listing = replace(self.listing, limit=self.listing.limit + PAGE_SIZE)
            self.listing_changed.emit()


def _why_empty(overview: Overview) -> tuple[str, str, str]:
    place = overview.listing.place
    if overview.listing.query:
        return "other", tr("Nothing found"), tr("Try fewer words, or a name or an address.")
    if place not in ("outbox", "sent") and not any(overview.status.checked.values()):
        return "other", tr("No mail yet"), tr("It appears here as soon as Alfred has fetched and sorted it.")
    heading, text = {
        "review": (tr("Nothing to review"), tr("Mail that wants an answer waits here, with its draft.")),
        "other": (tr("Nothing else"), tr("Mail that needs no answer is listed here.")),
        "unsure": (tr("No doubts"), tr("Mail that might be spam stays in your inbox, and is listed here for you.")),
        "spam": (tr("No spam"), tr("What Alfred moves to Junk is listed here, with his reason.")),
        "outbox": (tr("Nothing waiting"), tr("A reply that you approve waits here until it has gone.")),
        "sent": (tr("Nothing sent yet"), tr("Replies that you sent through Alfred are listed here.")),
    }[place]
    return place, heading, text
