"""What the rows, the sidebar and the banner say."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from alfred.domain.mail import Address
from alfred.domain.records import FolderSummary, MessageSummary
from alfred.domain.verdict import Verdict
from alfred.ui.lists.place_tree import Entry, PlaceTree
from alfred.ui.lists.row_list import RowList
from alfred.ui.lists.rows import Look, Row, row_for
from alfred.ui.notes import NoteCard
from alfred.ui.snoozing import snooze_times
from tests.support.letters import INQUIRY, NOTICE, SCAM, letter


def row(*, has_draft=False, due_in=None, question="", **changes):
    now = datetime.now().astimezone()
    due = "" if due_in is None else (now + timedelta(days=due_in)).date().isoformat()
    verdict = replace(Verdict("ham", 0, "", "request", needs_reply=True, urgent=False, due=due), **changes)
    mail = (1, "me@x.example", "<a@x>", Address("Ann", "ann@x.example"), "Keys", "", datetime.now(UTC), "INBOX")
    summary = MessageSummary(*mail, verdict, has_draft, False, "", True, False, 1, "", False)
    look = Look(has_model=True, names_account=False, names_folder=False, today=now.date())
    return row_for(replace(summary, question=question), look)


def tags(**fields):
    return row(**fields).tags


@pytest.mark.parametrize(("question", "shown"), [("Keys", ""), ("Where are the keys?", "Where are the keys?")])
def test_a_row_does_not_repeat_its_subject_as_the_open_point(qapp, question, shown):
    asked = row(has_draft=True, question=question)
    assert (asked.point, asked.snippet) == (shown, shown)


def test_a_row_tells_what_is_due_and_how_its_draft_stands_but_no_category_of_spam(qapp):
    assert tags(has_draft=True, due_in=1, urgent=True) == ["Urgent", "Due tomorrow", "Draft ready", "Request"]
    assert tags(due_in=-1)[0].startswith("Was due ")
    assert tags(label="spam", due_in=0) == ["Spam"]


@pytest.mark.parametrize(
    ("now", "due", "expected"),
    [
        ("2026-11-04 09:20", date(2026, 11, 12), ["05 08:00", "04 12:00", "07 08:00", "09 08:00", "11 08:00"]),
        ("2026-11-08 22:00", date(2026, 11, 9), ["09 08:00", "09 08:00"]),
        ("2026-11-09 01:00", None, ["09 08:00", "09 04:00", "14 08:00", "16 08:00"]),
    ],
)
def test_only_times_to_come_are_offered_for_a_snooze(qapp, now, due, expected):
    times = snooze_times(datetime.fromisoformat(now).astimezone(), due)
    assert [f"{each:%d %H:%M}" for each in times.values()] == expected


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Work/Acme", "Work/v1.2", "Home"], ["Home", "Work", " Acme", " v1.2"]),
        (["INBOX.Work", "INBOX.Work.Acme", "INBOX.Home"], ["Home", "Work", " Acme"]),
        (["example.com", "Home"], ["example.com", "Home"]),
    ],
)
def test_folders_are_nested_and_a_new_count_builds_nothing(qtbot, names, shown):
    qtbot.addWidget(tree := PlaceTree([Entry("Inbox", "inbox", "inbox")]))
    folders = [FolderSummary(number, "me@x.example", name, "other") for number, name in enumerate(names, 1)]
    tree.show_folders(folders)
    _, *entries = tree.folders.values()
    assert [" " * each.depth + each.text(0) for each in entries] == shown
    tree.show_folders([replace(each, unread=2) for each in folders])
    assert sum(each.count + each.count_inside for each in entries if not each.depth) == 2 * len(names)


@pytest.mark.parametrize("section", ["", "Urgent"])
def test_rows_that_come_above_move_nothing_in_view(qtbot, section):
    def in_view():
        top = view.indexAt(QPoint(5, 5))
        return view.rows[top.row()].key, view.visualRect(top).top(), view.rows[view.currentIndex().row()].key

    rows = [Row(("message", at), at, at, "Ann", "Keys", "", datetime.now(UTC), "", section=section) for at in range(60)]
    qtbot.addWidget(view := RowList())
    view.show()
    view.show_rows(rows[3:])
    view.select_message(40)
    before = in_view()
    view.show_rows(rows)
    assert view.verticalScrollBar().value() > 0
    assert in_view() == before


def test_a_folder_is_browsed_left_out_and_taken_in(launch, account, mailbox):
    def use_menu():
        tree.customContextMenuRequested.emit(tree.visualItemRect(entry()).center())
        menu = QApplication.activePopupWidget()
        menu.close()
        menu.actions()[0].trigger()

    def entry():
        return tree.folders.get((mailbox.address, "Clients/Acme"))

    mailbox.create("Clients/Acme")
    mailbox.deliver(letter(NOTICE, files=[("plan.bin", b"1")]), "Clients/Acme", flags=["\\Flagged", "\\Answered"])
    owner = launch(account)
    tree = owner.field("Places")
    owner.until(lambda: entry() and entry().count == 1)
    owner.press("G, L")
    owner.choose("acme")
    owner.reads(NOTICE["subject"])
    assert (owner.list.rows[0].is_unread, owner.list.rows[0].marks) == (True, ("answered", "attachment", "starred"))
    owner.press("G, S")
    owner.until(lambda: "Clients/Acme" in owner.tags(NOTICE["subject"]))
    owner.press("Esc")
    use_menu()
    owner.click("Leave it out")
    owner.sees("Your inbox is empty")
    owner.until(lambda: not owner.engine.mail.search("Friday", 1))
    use_menu()
    owner.until(lambda: entry() and entry().count == 1)


def test_the_inbox_lists_all_that_is_in_it_and_a_corrected_category_shows(launch, account, mailbox):
    for content in (INQUIRY, SCAM):
        mailbox.deliver(letter(content, mailbox.address))
    news = NOTICE | {"body": "This month's newsletter: five tips for spring, and our new opening hours. Unsubscribe."}
    mailbox.deliver(letter(news, List_Unsubscribe="<mailto:off@silva-design.example>", Auto_Submitted="auto-generated"))
    owner = launch(account, may_move=False, place="inbox")
    owner.until(lambda: len(owner.subjects) == 3 and all(map(owner.tags, owner.subjects)))
    owner.open(NOTICE["subject"])
    assert owner.list.selected[0].summary.verdict.kind
    owner.press("L")
    owner.choose("complaint")
    owner.until(lambda: "Complaint" in owner.tags(NOTICE["subject"]) and owner.buttons("Complaint"))


def test_search_hints_at_its_operators_and_tells_of_a_bad_query_in_place(launch, account):
    owner = launch(account, place=None)
    owner.until(owner.page.isVisible)
    owner.press("/")
    owner.sees("has:attachment")
    owner.fill("Search all mail", "before:soon")
    owner.sees("Alfred cannot search for that")
    assert "soon" in owner.words
    assert owner.visible(NoteCard) == []
    owner.press("Esc")
    owner.sees("Nobody is waiting on you")


def test_one_banner_shows_at_a_time_the_gravest_first(launch, account):
    owner = launch(account, may_move=False)
    owner.sees("moves no spam until you agree")
    owner.window.bridge.faulted.emit("The disk is full.")
    assert [each.label.text() for each in owner.visible(NoteCard)] == ["The disk is full."]
    owner.click("1 of 2  ›")
    owner.settle()
    assert owner.buttons("Rehearse…")
    owner.press("Ctrl+B")
    owner.click("Dismiss")
    assert owner.buttons("Rehearse…")
