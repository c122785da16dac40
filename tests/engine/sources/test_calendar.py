from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from alfred.engine.sources import calendar_file
from alfred.errors import InputError
from tests.support.engines import open_engine
from tests.support.letters import INQUIRY, letter
from tests.support.scripted_endpoint import ScriptedEndpoint
from tests.support.scripted_tasks import by_task

FRIDAY = datetime(2026, 10, 23, 10, tzinfo=UTC)  # London's clocks go back two days later, and New York's a week on


def ics(*events):
    bodies = (f"BEGIN:VEVENT\nUID:{at}\n{each.replace(' ', chr(10))}\nEND:VEVENT\n" for at, each in enumerate(events))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(bodies)}END:VCALENDAR\n"


@pytest.fixture
def engine(tmp_path):
    with open_engine(tmp_path / "profile", now=lambda: FRIDAY) as engine:
        yield engine


@pytest.fixture
def use(engine, tmp_path):
    def use(text, **options):
        (tmp_path / "calendar.ics").write_text(text)
        engine.tool_setup.use_calendar(tmp_path / "calendar.ics", **{"time_zone": "Europe/London"} | options)

    return use


def offered(engine, count):
    return [f"{each:%a %d %H:%M}" for each in engine.calendar.free_times(count)]


def choices_for(asked, written, engine, account, mailbox):
    mailbox.deliver(letter(INQUIRY | {"body": asked}, mailbox.address, Date=written), received=written)
    with ScriptedEndpoint(by_task()) as endpoint:
        engine.accounts.save(account)
        engine.settings.change(lambda _: {"model": endpoint.choice})
        engine.sync()
    ((question,),) = [draft.questions for draft in engine.review.drafts()]
    return question.choices


def test_with_no_calendar_no_time_is_offered(engine):
    assert engine.calendar.free_times(3) == []
    assert engine.calendar.is_free(FRIDAY, FRIDAY + timedelta(hours=1))


def test_a_recurring_event_keeps_to_its_own_zone_and_its_exceptions(engine, use):
    zone = "TZID=America/New_York"
    use(ics(f"DTSTART;{zone}:20260105T040000 DURATION:PT2H10M RRULE:FREQ=DAILY EXDATE;{zone}:20261027T040000"))
    assert offered(engine, 6) == [
        *("Mon 26 10:30", "Tue 27 09:00", "Wed 28 10:30", "Thu 29 10:30", "Fri 30 10:30", "Mon 02 11:30")
    ]


def test_all_day_and_floating_events_are_busy_but_cancelled_and_transparent_ones_are_not(engine, use):
    events = (
        "DTSTART;VALUE=DATE:20261026",
        "DTSTART:20261027T093000 DTEND:20261027T140000",
        "DTSTART;VALUE=DATE:20261028 TRANSP:TRANSPARENT",
        "DTSTART;VALUE=DATE:20261029 STATUS:CANCELLED",
    )
    use(ics(*events), time_zone="Asia/Tokyo")
    assert offered(engine, 3) == ["Tue 27 14:00", "Wed 28 09:00", "Thu 29 09:00"]


def test_a_time_is_free_up_to_the_edge_of_an_event(engine, use):
    use(ics("DTSTART:20261023T120000Z DTEND:20261023T130000Z"))
    hours = [(FRIDAY + timedelta(hours=each), FRIDAY + timedelta(hours=each + 1)) for each in (1, 1.5, 3)]
    assert [engine.calendar.is_free(*each) for each in hours] == [True, False, True]
    assert engine.asking.ask("Am I free today?").answer.endswith("Friday 23 October 2026: 11:00–13:00, 14:00–17:00")


@pytest.mark.parametrize(
    "text",
    [
        *("", "Dear calendar", "BEGIN:VCARD\nEND:VCARD\n", ics("DTSTART:20261026")[:-20]),
        *(ics("DTSTART:soon"), ics("SUMMARY:When?"), ics("DTSTART:20261026T090000Z RRULE:FREQ=OFTEN")),
        ics("DTSTART:20261026T090000Z DTEND20261026T110000Z"),
        ics("DTSTART:20261026T090000Z RRULE:FREQ=DAILY;INTERVAL=0"),
        ics() + ics("DTSTART:20261026").removesuffix("END:VCALENDAR\n"),
    ],
)
def test_an_unreadable_calendar_is_refused_and_not_saved(engine, use, text):
    with pytest.raises(InputError, match="Export it again"):
        use(text)
    assert not engine.calendar.is_set


@pytest.mark.parametrize("options", [{"hours": ("17:00", "09:00")}, {"hours": ("nine",)}, {"time_zone": "Mars"}])
def test_impossible_hours_or_zones_are_refused(use, options):
    with pytest.raises(InputError, match="like 09:00-17:00" if "hours" in options else "like Europe/London"):
        use(ics(), **options)


MONDAY = "DTSTART;TZID=Europe/London:20261026T090000 DURATION:PT2H"
TUESDAY = MONDAY.replace("26T", "27T")


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        (ics(f"{MONDAY} RRULE:FREQ=DAILY;UNTIL=20261027"), ["11", "11", "09"]),
        (ics(MONDAY, TUESDAY).replace("UID:1", "UID:0"), ["11", "11", "09"]),
        (ics(MONDAY, f"{TUESDAY} SEQUENCE:1").replace("UID:1", "UID:0"), ["09", "11", "09"]),
        (
            ics("DTSTART:20261026T090000Z FREEBUSY:20261027T090000Z/PT3H").replace("VEVENT", "VFREEBUSY"),
            ["09", "12", "09"],
        ),
        (ics(MONDAY, "DTSTART:20200125 RRULE:RSCALE=CHINESE;FREQ=YEARLY TRANSP:TRANSPARENT"), ["11", "09", "09"]),
        (
            ics(f"{MONDAY} RRULE:FREQ=DAILY", "RECURRENCE-ID:20261027T090000Z STATUS:CANCELLED").replace(
                "UID:1", "UID:0"
            ),
            ["11", "09", "11"],
        ),
        (ics(f"{MONDAY} RRULE:FREQ=WEEKLY;BYDAY=MO,WE").replace(",", ", "), ["11", "09", "11"]),
        (ics(f"{MONDAY} RRULE:FREQ=DAILY;COUNT=-1"), ["11", "11", "11"]),
        (ics(f"{MONDAY} RRULE:COUNT=-1;FREQ=DAILY;UNTIL=20261027"), ["11", "11", "09"]),
    ],
    ids=[
        *("bare last day", "shared id", "later version", "free/busy", "lunar birthday", "cancelled with no start"),
        *("spaces in a rule", "no limit", "no limit but a last day"),
    ],
)
def test_the_oddities_of_real_exports_hide_no_busy_time(engine, use, text, hours):
    use(text)
    assert [f"{each:%H}" for each in engine.calendar.free_times(3)] == hours


def test_an_all_day_event_that_ends_on_its_own_day_takes_that_day(engine, use):
    use(ics("DTSTART;VALUE=DATE:20261026 DTEND;VALUE=DATE:20261026"), hours=("8:00", "17:00"))
    assert offered(engine, 1) == ["Tue 27 08:00"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_a_calendar_reads_the_same_however_it_was_saved(engine, use, tmp_path, encoding, line_end):
    use(ics())
    (tmp_path / "calendar.ics").write_bytes(ics(f"SUMMARY:Café {MONDAY}").replace("\n", line_end).encode(encoding))
    assert offered(engine, 1) == ["Mon 26 11:00"]


@pytest.mark.parametrize(
    ("question", "first", "last"),
    [
        ("Am I free on Wednesday 11 November at 2pm?", "Wednesday 11 November", "Wednesday 11 November"),
        ("Am I free on Monday or Tuesday?", "Monday 26 October", "Tuesday 27 October"),
        ("When am I free next month?", "Monday 02 November", "Monday 30 November"),
        ("Am I free on Friday?", "Friday 23 October", "Friday 30 October"),
        ("What is on my calendar on 2026-11-03?", "Tuesday 03 November", "Tuesday 03 November"),
    ],
)
def test_a_question_is_answered_for_the_days_that_it_names(engine, use, question, first, last):
    use(ics())
    lines = engine.asking.ask(question).answer.splitlines()
    assert (lines[1][: len(first)], lines[-1][: len(last)]) == (first, last)


def test_a_day_with_no_free_hour_is_named(engine, use):
    use(ics())
    answer = engine.asking.ask("Am I free the day after tomorrow?").answer
    assert answer == "You have no free working hours, Sunday 25 October."


def test_a_calendar_that_has_gone_is_a_fault_rather_than_a_free_week(engine, use, tmp_path):
    use(ics())
    (tmp_path / "calendar.ics").unlink()
    with pytest.raises(InputError, match="Cannot read"):
        engine.calendar.free_times(1)


@pytest.mark.parametrize(
    ("asked", "choices"),
    [
        ("Could we meet on Monday at 10am or Tuesday at 3pm?", ("Yes, Tuesday at 3pm", "No, suggest Monday 26 Oct")),
        ("Could we meet on Monday morning?", ("Yes, Monday 26 October at 11:00", "No, suggest Tuesday 27 Oct")),
        ("Could we meet on Tuesday at 3pm ET?", ("No, suggest Monday 26 October at 11:00",)),
        ("When could we meet for a coffee?", ("Suggest Monday 26 October at 11:00",)),
    ],
)
def test_a_meeting_question_offers_only_free_times(engine, use, account, mailbox, asked, choices):
    use(ics("DTSTART:20261026T090000 DTEND:20261026T110000"))
    given = choices_for(asked, FRIDAY, engine, account, mailbox)
    assert tuple(got[: len(wanted)] for got, wanted in zip(given, choices, strict=False)) == choices


@pytest.mark.parametrize(("written", "first"), [(FRIDAY, "Tuesday 27"), (FRIDAY + timedelta(days=3), "Monday 2 Nov")])
def test_next_week_is_counted_from_the_day_of_writing(tmp_path, account, mailbox, written, first):
    (tmp_path / "calendar.ics").write_text(ics())
    with open_engine(tmp_path / "on monday", now=lambda: FRIDAY + timedelta(days=3)) as engine:
        engine.tool_setup.use_calendar(tmp_path / "calendar.ics", time_zone="Europe/London")
        choices = choices_for("When could we meet for a coffee next week?", written, engine, account, mailbox)
    assert choices[0].startswith(f"Suggest {first}")


@pytest.mark.parametrize(
    "odd",
    [
        "DTSTART;TZID=Nowhere:20240426T140000 DTEND;TZID=Nowhere:20240426T150000",
        "DTSTART:20240426T140000Z RRULE:FREQ=DAILY;INTERVAL=0;UNTIL=20240501T000000Z",
        "DTSTART:20240431T250000Z DURATION:PT1H",
    ],
)
def test_an_odd_event_that_is_over_does_not_matter(engine, use, odd):
    use(ics(odd, "DTSTART:20261026T090000Z DURATION:PT1H"))
    monday = datetime(2026, 10, 26, 9, tzinfo=UTC)
    hours = [monday + timedelta(hours=each) for each in range(3)]
    assert [engine.calendar.is_free(*each) for each in pairwise(hours)] == [False, True]


@pytest.mark.parametrize(
    "event",
    [
        "DTSTART;TZID=Nowhere:20261027T120000 DURATION:PT1H",
        "DTSTART:20261027T120000Z DTEND;TZID=Nowhere:20261027T130000",
    ],
)
def test_an_event_in_an_unknown_zone_blocks_every_hour_that_it_could_mean(engine, use, event):
    use(ics(event))
    mornings = [datetime(2026, 10, day, 9, tzinfo=UTC) for day in (26, 27, 28)]
    assert [engine.calendar.is_free(each, each + timedelta(hours=1)) for each in mornings] == [True, False, True]


@pytest.mark.parametrize("named", [";TZID=Europe/London:20261027T000000", ":20261027T000000Z", ";VALUE=DATE:20261027"])
def test_an_occurrence_that_is_named_by_its_midnight_leaves_its_old_slot_free(engine, use, named):
    series = "DTSTART;TZID=Europe/London:20261026T100000 DURATION:PT1H RRULE:FREQ=DAILY"
    use(ics(series, f"RECURRENCE-ID{named} DTSTART:20261027T150000Z DURATION:PT1H").replace("UID:1", "UID:0"))
    starts = [datetime(2026, 10, day, hour, tzinfo=UTC) for day, hour in ((27, 10), (27, 15), (28, 10))]
    assert [engine.calendar.is_free(each, each + timedelta(hours=1)) for each in starts] == [True, False, False]


def test_a_calendar_is_parsed_once_for_each_change_also_across_restarts(engine, use, tmp_path, monkeypatch):
    parse, parsed = calendar_file.busy_times, []
    monkeypatch.setattr(calendar_file, "busy_times", lambda *asked: parsed.append(asked) or parse(*asked))
    day = f"{FRIDAY + timedelta(days=3):%Y%m%d}"
    text = f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nDTSTART:{day}T090000\nDTEND:{day}T110000\nEND:VEVENT\nEND:VCALENDAR"
    use(text)
    with open_engine(tmp_path / "profile", now=lambda: FRIDAY) as again:
        assert (offered(again, 1)[0][-5:], len(parsed)) == ("11:00", 1)
    (tmp_path / "calendar.ics").write_text(text.replace("T11", "T12"))
    assert [offered(engine, 1)[0][-5:] for _ in range(2)] + [len(parsed)] == ["12:00", "12:00", 2]


def test_a_zone_that_names_a_whole_region_never_frees_its_hour(engine, use):
    """Python 3.11 fails to open it, and later versions do not know it."""
    try:
        use(ics("DTSTART;TZID=Europe:20261026T090000 DURATION:PT1H"))
    except InputError:
        assert not engine.calendar.is_set
    else:
        assert "Mon 26 09:00" not in offered(engine, 3)
