"""The documents that drafts may take facts from."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from alfred.domain.replies import Document
from alfred.ui.dialogs import choose_file, choose_folder
from alfred.ui.layouts import Part, Shelf, column, panel, row
from alfred.ui.notices import Note, Notice
from alfred.ui.plain import Button, Label
from alfred.ui.setup.settings_tab import SettingsTab
from alfred.ui.wording import tr

_MOST_PROBLEMS = 5


class KnowledgeTab(SettingsTab):
    def parts(self) -> list[Part]:
        self._cards = Shelf(gap=8)
        about = tr(
            "Prices, policies and anything else that a reply may state, as Markdown, text or PDF. Files stay where "
            "they are, and are read again when they change. Anyone who writes to you may be told what is in them."
        )
        kinds = tr("Documents (*.md *.markdown *.txt *.pdf)")
        folder = Button(tr("Add a folder…"), lambda: choose_folder(self, tr("Add a folder"), self._add))
        file = Button(tr("Add a file…"), lambda: choose_file(self, tr("Add a file"), self._add, kinds))
        return [Label(about, "muted"), self._cards, row(folder, file, None)]

    def refresh(self) -> None:
        self.bridge.slow(
            self,
            lambda engine: (engine.settings().knowledge, engine.knowledge.documents(), engine.profile.saved_facts),
            self._show,
            self.results.fail,
        )

    def _show(self, found: tuple[tuple[str, ...], list[Document], Path]) -> None:
        places, documents, saved_facts = found
        cards = [self._card(Path(place), documents) for place in places]
        if any(Path(each.path) == saved_facts for each in documents):
            text = tr("Answers that you asked Alfred to remember are in {}. Edit it like any text file.")
            cards.append(Label(text.format(saved_facts), "muted"))
        self._cards.hold(*cards)

    def _card(self, place: Path, documents: list[Document]) -> QWidget:
        inside = [each for each in documents if Path(each.path).is_relative_to(place)]
        size = tr("Files: {} · Passages: {}").format(len(inside), sum(each.passages for each in inside))
        words = column(Label(place.name, "strong"), Label(str(place.parent), "muted"), Label(size, "muted"), gap=2)
        remove = Button(tr("Remove"), partial(self.apply, lambda engine: engine.knowledge.remove(place)))
        problems = [Notice(Note("warning", each.problem)) for each in inside if each.problem][:_MOST_PROBLEMS]
        return panel(column(row(words, remove, grow=words), *problems, margins=12), "card")

    def _add(self, path: Path) -> None:
        self.apply(lambda engine: engine.knowledge.add([path]))
