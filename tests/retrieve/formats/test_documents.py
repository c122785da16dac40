import time
from datetime import date, datetime
from datetime import time as clock
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from alfred.notices import in_language
from alfred.retrieve.formats.by_suffix import document_parts
from alfred.retrieve.formats.cell_formats import displayed
from alfred.retrieve.formats.limits import Unreadable
from alfred.retrieve.passages import document_passages
from tests.support.documents import pdf, pdf_rows, saved, word_table, workbook
from tests.support.networks import NETWORKS

ROWS = [
    ["Service", "Small dog (£)", "Large dog (£)", "Time"],
    ["Full groom", 35, 55, "2 hours"],
    ["Bath", "", 20, "1 hour"],
]
WORDED = [
    "Service: Full groom | Small dog: £35 | Large dog: £55 | Time: 2 hours",
    "Service: Bath | Large dog: £20 | Time: 1 hour",
]


def joined(separator, cell="{}", line="{}\n"):
    return "".join(line.format(separator.join(map(cell.format, row))) for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return document_passages(document_parts(tmp_path / name), name, NETWORKS.matcher)

    return read


def texts(passages):
    return [each.text for each in passages]


FORMS = {
    "commas.csv": lambda: joined(","),
    "quoted.csv": lambda: joined(";", '"{}"', "{}\r\n").encode("cp1252"),
    "declared.csv": lambda: "sep=!\n" + joined("!"),
    "titled.csv": lambda: "Prices, dogs\n\n" + joined("|"),
    "unicode.tsv": lambda: joined("\t").encode("utf-16"),
    "exported.txt": lambda: joined(";"),
    "tabs.txt": lambda: "Prices\n\n" + joined("\t"),
    "spaces.txt": lambda: joined("", "{:<16}").replace("\n", "\n" + "-" * 60 + "\n", 1),
    "pipes.md": lambda: joined("|", line="|{}|\n").replace("\n", "\n|-|-|-|-|\n", 1),
    "page.html": lambda: f"<script>x</script><table>{joined('', '<td>{}', '<tr>{}')}</table>",
    "table.docx": lambda: saved(word_table(ROWS)),
    "sheet.xlsx": lambda: saved(workbook(ROWS)),
    "upright.pdf": lambda: pdf(pdf_rows(ROWS)),
    "turned.pdf": lambda: pdf(pdf_rows(ROWS), matrix="0 1 -1 0 842 0"),
    "two pages.pdf": lambda: pdf(pdf_rows(ROWS[:2], 120), pdf_rows(ROWS[::2])),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_row_keeps_its_headings_in_every_format(read, name):
    assert texts(read(name, FORMS[name]())) == WORDED


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("Phone,0113 496 0000\nParking,Free", ["Phone: 0113 496 0000", "Parking: Free"]),
        ("Monday,Closed\nTuesday,9-5", ["Monday: Closed", "Tuesday: 9-5"]),
        ("Consultation,Free\nCut,£30", ["Consultation: Free", "Cut: £30"]),
        ("Wigs,POA\nCut,£30", ["Wigs: POA", "Cut: £30"]),
        ("Cake,Price\nLemon,£30", ["Cake: Lemon | Price: £30"]),
        ("Cut,£20,1 hour\nDye,£45,2 hours", ["Cut | £20 | 1 hour", "Dye | £45 | 2 hours"]),
        ("Van,1 day,2 days\nSmall,£40,£70", ["Van: Small | 1 day: £40 | 2 days: £70"]),
        ("Zone,Orders over £50,Sales (£m)\nA,3,4", ["Zone: A | Orders over £50: 3 | Sales (£m): 4"]),
        ("Room,Rate (€ per hour),Off (€)\nHall,25,10%", ["Room: Hall | Rate (per hour): €25 | Off (€): 10%"]),
        ("Kurs;Preis (EUR)\nRaku;95,50", ["Kurs: Raku | Preis: €95,50"]),
        ("Dog,Fee,\n,Small,Large\nBath,£9,£12", ["Dog: Bath | Fee Small: £9 | Fee Large: £12"]),
        ("Dog,Fee,Time\n,£,(hours)\nBath,9,2", ["Dog: Bath | Fee: £9 | Time (hours): 2"]),
        ("Dog,Fee\nBath,£9\n,\nCat,Stay\nTom,2 days", ["Dog: Bath | Fee: £9", "Cat: Tom | Stay: 2 days"]),
        (
            "Van,1 day,2 days\nBig,£40,£70\nExtra,1 day,2 days\nMat,£4,£7",
            ["Van: Big | 1 day: £40 | 2 days: £70", "Extra: Mat | 1 day: £4 | 2 days: £7"],
        ),
        (
            "Job,Per,Fee\nCut,m,£6\n,,\nPane (3mm),Size,£ each\nStock,A,£8",
            ["Job: Cut | Per: m | Fee: £6", "Pane (3mm): Stock | Size: A | £ each: £8"],
        ),
        (
            "Class,Ages,Winter,Summer\nTots,3-5,20,25\n,,,\nPrivate,,1 child,2 sharing\nHour,,40,60",
            ["Class: Tots | Ages: 3-5 | Winter: 20 | Summer: 25", "Private: Hour | 1 child: 40 | 2 sharing: 60"],
        ),
        (
            "Plan,Basic,Plus\nFee,20,25\n,,\nDelivery,5 days,2 days\nReturns,4,6",
            [
                "Plan: Fee | Basic: 20 | Plus: 25",
                "Plan: Delivery | Basic: 5 days | Plus: 2 days",
                "Plan: Returns | Basic: 4 | Plus: 6",
            ],
        ),
        ("Dog,Fee,Time\nBath,#REF!,1 h", ["Dog: Bath | Time: 1 h"]),
    ],
)
def test_the_form_of_the_cells_shows_which_are_headings(read, table, rows):
    assert texts(read("table.csv", table)) == rows


def test_plain_text_has_headings_and_prose_is_no_table(read):
    note = (
        "Bark and Bath\n\nOPENING\nWe open at nine.  We shut at five.\nWe rest on Sunday.  Do ring.\n\n"
        "Extras\n\nNails ........ £8\nTeeth ........ £12\n\n2. Paying\n\nWrite to <pay@bark.example>."
    )
    assert [str(each) for each in read("note.txt", note)] == [
        "OPENING: We open at nine. We shut at five.",
        "OPENING: We rest on Sunday. Do ring.",
        "Extras: Nails: £8",
        "Extras: Teeth: £12",
        "Paying: Write to <pay@bark.example>.",
    ]


def test_a_web_page_gives_what_a_visitor_sees(read):
    page = """<title>Bark</title><nav>Home</nav><table><tr><td><h2>Stays</h2><p hidden>Old.</p>
        <table><caption>Kennels</caption><tr><th>Size<th>Term<th>Fee
        <tr><td rowspan=2>Small<td>Day<td><s>£15</s> £18<tr><td>Week<td>£99</table>
        <td><details><summary>Do you take cats?</summary>No.</details></table>"""
    assert [str(each) for each in read("page.html", page)] == [
        "Stays > Kennels: Size: Small | Term: Day | Fee: £18",
        "Stays > Kennels: Size: Small | Term: Week | Fee: £99",
        "Do you take cats?: No.",
    ]


def test_word_is_read_with_changes_accepted_and_with_its_page_header(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Internal - do not share"
    document.add_heading("Terms", 0)
    document.add_heading("Deposits", 1)
    paragraph = document.add_paragraph("The deposit is ")
    for change in (
        "<w:del {}><w:r><w:delText>£10</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>£25.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(" Or less.").font.hidden = True
    document.add_comment(paragraph.runs[0], "Waive it for Jo.")
    document.add_paragraph("We take:")
    document.add_paragraph("Cards", "List Bullet")
    document.add_heading("Extras", 1)
    for line in ("Nails\t£8", "Teeth\t\t£12"):
        document.add_paragraph(line)
    passages = read("terms.docx", saved(document))
    assert [str(each) for each in passages] == [
        "Deposits: The deposit is £25.",
        "Deposits > We take: Cards",
        "Extras: Nails: £8",
        "Extras: Teeth: £12",
    ]
    assert passages[0].setting == "terms.docx > Terms > Deposits. Internal - do not share"


def test_merged_cells_in_word_count_for_each_row_and_column(read):
    document = word_table([["Size", "Day", "Week"], ["Small", "£18", "£99"], ["", "Ask us", ""]])
    cell = document.tables[0].cell
    cell(1, 0).merge(cell(2, 0))
    cell(2, 1).merge(cell(2, 2))
    assert texts(read("stays.docx", saved(document)))[1] == "Size: Small | Day: Ask us | Week: Ask us"


def test_a_workbook_gives_what_its_visible_sheets_display(read):
    rows = [["Dog prices"], [], ["Size", "Fee", "Cost", "Off", "From"], ["Small", 35, 9, 0.15, date(2027, 3, 1)]]
    book = workbook([*rows, [None, 40.5], ["Secret", 1], [], ["Large", 1200]])
    sheet = book.active
    sheet.merge_cells("A1:E1")
    sheet.merge_cells("A4:A5")
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["C"].hidden = True
    for place, code in {"B4": '"£"0', "B5": '"£"0.00', "B8": "[$£-809]#,##0", "D4": "0%", "E4": "d mmm yyyy"}.items():
        sheet[place].number_format = code
    book.create_sheet("Cats").append(["Bath", "£30"])
    book.create_sheet("Margins").append(["Bath", "80%"])
    book["Margins"].sheet_state = "hidden"
    assert [str(each) for each in read("prices.xlsx", saved(book))] == [
        "Dog prices: Size: Small | Fee: £35 | Off: 15% | From: 1 Mar 2027",
        "Dog prices: Size: Small | Fee: £40.50",
        "Dog prices: Size: Large | Fee: £1,200",
        "Cats: Bath: £30",
    ]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.675, "0.00", "2.68"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, '_-"£"* #,##0.00_-;\\-"£"* #,##0.00_-;_-"£"* "-"??_-;_-@_-', "£1,234.50"),
        (-5, "#,##0.00;[Red](#,##0.00)", "(5.00)"),
        (95, "#,##0.00\\ [$€-407]", "95.00 €"),
        (0, '0;-0;"free"', "free"),
        (2, '0.# "hours"', "2 hours"),
        (1134960000, "00000\\ 000000", "01134 960000"),
        (1.5, "# ?/?", "1.5"),
        (7, ";;;", ""),
        (datetime.fromisoformat("2027-02-01"), "mm-dd-yy", "1 February 2027"),
        (datetime.fromisoformat("2027-02-01 09:05"), "ddd dd/mm/yyyy hh:mm", "Mon 01/02/2027 09:05"),
        (clock(14, 30), "h:mm AM/PM", "2:30 PM"),
    ],
)
def test_a_cell_reads_as_its_format_displays_it(value, code, shown):
    assert displayed(value, code) == shown


def test_a_pdf_keeps_headings_and_wrapped_text_and_sets_its_margins_apart(read):
    first = [(60, 740, "Bark and Bath", 22), (60, 700, "Deposits", 15), (60, 680, "A deposit of £25 is due on")]
    first += [(60, 667, "booking."), (60, 640, "•"), (80, 640, "Cards are welcome")]
    table = pdf_rows(
        [["Service", "Fee", "Notes"], ["Groom", "£35", "Wash and"], ["", "", "trim"], ["Bath", "£20", "Dry"]], step=14
    )
    margins = [[(60, 810, "Staff only"), (400, 30, f"Page {number} of 2")] for number in (1, 2)]
    passages = read("terms.pdf", pdf(first + margins[0], [(60, 730, "Prices", 15), *table, *margins[1]]))
    assert [str(each) for each in passages] == [
        "Deposits: A deposit of £25 is due on booking.",
        "Deposits: Cards are welcome",
        "Prices: Service: Groom | Fee: £35 | Notes: Wash and trim",
        "Prices: Service: Bath | Fee: £20 | Notes: Dry",
    ]
    assert passages[2].setting == "terms.pdf > Bark and Bath > Prices. Staff only"


def test_two_columns_of_prose_in_a_pdf_are_no_table(read):
    lines = [f"and so the {side} column goes on, line {number}" for side in ("left", "right") for number in range(8)]
    page = [(60 + 260 * (at // 8), 700 - 13 * (at % 8), line) for at, line in enumerate(lines)]
    assert " ".join(texts(read("leaflet.pdf", pdf(page)))) == " ".join(lines)


def zipped(name, content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "long.pdf": (lambda: pdf(*[[(60, 700, "A page.")]] * 301), "over 300 pages"),
    "scan.pdf": (lambda: pdf([]), "may be a scan"),
    "long.csv": (lambda: "a,1\n" * 10_001, "over 10,000 rows"),
    "long.md": (lambda: "- A fact.\n" * 10_001, "over 10,000 passages"),
    "large.txt": (lambda: "word " * 500_000, "over 2 MB"),
    "packed.docx": (lambda: zipped("word/document.xml", b" " * 31 * 2**20), "over 30 MB unzipped"),
    "long.xlsx": (lambda: zipped("xl/worksheets/a.xml", "<row><c><v>1</v></c></row>" * 10_001), "over 10,000 rows"),
    "merged.xlsx": (lambda: zipped("xl/worksheets/a.xml", '<mergeCell ref="A1:Z99999"/>'), "over 500,000 cells"),
    "locked.xlsx": (lambda: b"\xd0\xcf\x11\xe0", "locked with a password"),
    "other.docx": (lambda: zipped("notes", ""), "cannot be read"),
    "picture.txt": (lambda: bytes(range(256)), "is not text"),
    "shifted.csv": (lambda: "Van,Fee\nSmall,900\nLarge,1,200\n", "more cells in line 3"),
    "unclosed.csv": (lambda: 'Van,Fee\n"Small,900\nLarge,950\n', "quotation mark in line 2"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(name, content())
    assert "请" in in_language(str(refusal.value), "zh_CN")


def test_a_tab_table_takes_time_in_step_with_its_length(read):
    def seconds(rows):
        started = time.process_time()
        assert len(read("long.txt", "Parts\n\nPart\tFee\n" + "".join(f"P{n}\t£{n}\n" for n in range(rows)))) == rows
        return time.process_time() - started

    assert seconds(8000) < 24 * seconds(1000)
