import textwrap
from dataclasses import replace

import pytest

from alfred.retrieve.formats.markdown import markdown_parts
from alfred.retrieve.passages import document_passages
from alfred.retrieve.reading import Fact, is_private
from alfred.text.sentences import sentences_of
from tests.support.networks import NETWORKS


def read(markdown):
    return document_passages(markdown_parts(markdown), "notes.md", NETWORKS.matcher)


@pytest.mark.parametrize(
    ("markdown", "passages"),
    [
        ("# Shop\n## Prices\n- **Loaf**: £4\n- Bun: £1", [("Prices", "Loaf: £4"), ("Prices", "Bun: £1")]),
        ("# Shop\n## Bread\n### Rye\n#### Large\nIt is £6.", [("Rye > Large", "It is £6.")]),
        ("Prices\n======\nA loaf is £4.", [("Prices", "A loaf is £4.")]),
        ("**Do you post?**\n\nNo. We only deliver.", [("Do you post?", "No. We only deliver.")]),
        ("## Terms\n**Files.** None are sold.", [("Terms > Files", "None are sold.")]),
        ("Q: Do you post cakes?\nA: No, never.", [("Do you post cakes?", "No, never.")]),
        ("你们可以邮寄蛋糕吗？不可以。", [("你们可以邮寄蛋糕吗？", "不可以。")]),
        ("## Cakes\nFlavours:\n\n- Lemon\n\nAll keep.", [("Cakes > Flavours", "Lemon"), ("Cakes", "All keep.")]),
        ("- Cakes\n  - Lemon: £30\n- Buns: £1", [("Cakes", "Lemon: £30"), ("", "Buns: £1")]),
        ("Order [here](https://shop.example/o).", [("", "Order here (https://shop.example/o).")]),
        ("A loaf is ~~£3~~ £4.", [("", "A loaf is £4.")]),
        ("## Loaf: £4\n## Buns\nSold out.", [("", "Loaf: £4"), ("Buns", "Sold out.")]),
        ("---\ntitle: x\ntags: [a]\n---\n<!-- old: £3 -->A loaf is £4.", [("", "A loaf is £4.")]),
        ("---\nA loaf is £4.\n---\nA bun is £1.", [("", "A loaf is £4."), ("", "A bun is £1.")]),
        ("---\nDelivery: £5\n---\n", [("", "Delivery: £5")]),
        ("A loaf is £4.\n---\nA bun is £1.", [("", "A loaf is £4."), ("", "A bun is £1.")]),
        ("## Door code\n\n482193", [("Door code", "[code]")]),
        ("# Empty\n\n***\n", []),
    ],
)
def test_a_passage_keeps_what_it_needs_to_be_understood(markdown, passages):
    assert [(each.heading, each.text) for each in read(markdown)] == passages


def test_the_setting_holds_the_path_the_opening_of_the_section_and_the_opening_notice():
    passages = read("# Rates\nDo not share.\n## Clients\n### Acme\nAgreed with Jo.\n\nA day is £400.\n## All\nNo VAT.")
    assert [each.setting for each in passages] == [
        "notes.md > Rates",
        "notes.md > Rates > Clients > Acme. Do not share.",
        "notes.md > Rates > Clients > Acme. Agreed with Jo. Do not share.",
        "notes.md > Rates > All. Do not share.",
    ]


def test_a_bold_warning_above_the_title_reaches_every_section():
    passages = read("**Confidential**\n\n# Rates\n## Days\nA day is £400.")
    assert [each.setting for each in passages] == ["notes.md > Confidential > Rates > Days"]


WARNING = "CONFIDENTIAL (Jo and Sam only. Never to be shown to customers, other accounts or reps)"
SECRET = "Oak Hotel: linen is £1.10 a kilo, paid in 40 days"


@pytest.mark.parametrize(
    "block",
    [
        f"--- {WARNING} ---\nthe van lease is £310\n{SECRET}",
        f"we shut at 1 on Friday\n=== {WARNING} ===\nthe van lease is £310\n{SECRET}",
        f"{WARNING}\nthe van lease is £310\nhotels\n{SECRET}",
        f"{WARNING}.\n\nThe van lease is £310.\n\n{SECRET}.",
        f"CONFIDENTIAL: the van lease is £310.\n\n{SECRET}.",
        f"The van lease is £310, {'as it was last year, ' * 5}all in. {SECRET}. {WARNING}.",
        f"CONFIDENTIAL {'and for nobody but Jo and Sam, ' * 5}as agreed.\n\nThe van lease is £310.\n\n{SECRET}.",
    ],
    ids=[
        "banner",
        "banner in a block",
        "above a line like a heading",
        "paragraph",
        "with a price",
        "at the end",
        "long",
    ],
)
def test_a_warning_that_is_no_heading_withholds_what_follows_it(reader, block):
    passages = read(f"# Shop\nWe open at 8.\n## Notes\nA shirt is £3.\n\nA suit is £15.\n\n{block}")
    facts = [Fact(replace(each, is_cleared=False), str(each), 1, 0, 0) for each in passages]
    withheld = " ".join(each.passage.text for each in facts if is_private(reader, each))
    assert ("£1.10" in withheld, "£310" in withheld, "£15" in withheld) == (True, True, False)


ONLY_THEIRS = "These terms are for the Oak Hotel only and are not to be quoted to anyone else."
CONTACT = (
    "Contact: Jo Marsh at the front desk, on weekdays. Agreed in February, and runs until the end of next June or so."
)


@pytest.mark.parametrize(
    "document",
    [
        f"# Oak Hotel\n{CONTACT} {ONLY_THEIRS}\n\n- Free collection\n- No deposit, 40 days to pay",
        f"# Oak Hotel\n{CONTACT} {ONLY_THEIRS} {CONTACT}\n\nFree collection.\n\nNo deposit, 40 days to pay.",
        f"# Oak Hotel\n{CONTACT} {ONLY_THEIRS}\n## Payment\nNo deposit, 40 days to pay.",
        f"# Notes\nA shirt is £3.\n\n{CONTACT} {ONLY_THEIRS}\n\n| Item | Terms |\n|-|-|\n| Linen | 40 days to pay |",
        f"# Notes\nA shirt is £3.\n\nLinen at £1.10 a kilo is their rate, not to be quoted to others. {CONTACT[:80]}. "
        "We send the invoice afterwards, with 40 days to pay.",
    ],
    ids=["above a list", "within the opening", "above the sections", "above a table", "earlier in the paragraph"],
)
def test_a_warning_anywhere_in_a_paragraph_withholds_what_it_speaks_for(reader, document):
    facts = [Fact(replace(each, is_cleared=False), str(each)) for each in read(document)]
    quotable = " ".join(each.passage.text for each in facts if not is_private(reader, each))
    assert ("40 days" in quotable, "£3" in quotable) == (False, "£3" in document)


LISTED = "- Free collection\n- No deposit, 40 days to pay"
TABLED = "| Item | Terms |\n|-|-|\n| Linen | 40 days to pay |"


@pytest.mark.parametrize(
    ("block", "is_withheld"),
    [
        (f"{LISTED}\n\n{ONLY_THEIRS}", True),
        (f"{TABLED}\n\nThe above is confidential. Do not share it with customers.\n## Hours\nWe open at 8.", True),
        (f"{LISTED}\n\nWe look forward to seeing you.", False),
        (f"{LISTED}\n\n{ONLY_THEIRS}\n\n- Sheets at £1.10", False),
        (f"{LISTED}\n\nConfidential: the Oak Hotel pays £1.10 a sheet.", False),
        (f"{LISTED}\n## Oak Hotel\n{ONLY_THEIRS}", False),
    ],
    ids=["list", "table", "no warning", "above another list", "terms of its own", "another section"],
)
def test_a_warning_below_a_list_or_table_withholds_it(reader, block, is_withheld):
    (terms,) = (each for each in read(f"# Laundry\nA shirt is £3.\n## Linen\n{block}") if "40 days" in each.text)
    assert is_private(reader, Fact(replace(terms, is_cleared=False), str(terms))) == is_withheld


def test_a_long_setting_is_cut_and_keeps_the_notice():
    last = read(f"# Rates\nInternal.\n## {'Long ' * 30}\n{'word ' * 100}\n\nA day is £400.")[-1]
    first, *_ = lines = last.setting.splitlines()
    assert (max(map(len, lines)) <= 300, first[:16], first[-11:]) == (True, "notes.md > Rates", ". Internal.")


def test_long_text_is_split_and_no_word_is_lost():
    text = "The oven is lit at four every morning. " * 300 + "word " * 400
    fragments = [each.text for each in read(text)]
    assert max(map(len, fragments)) <= 600
    assert " ".join(fragments).split() == text.split()


def test_abbreviations_dates_and_wrapped_lines_do_not_end_a_sentence():
    text = "Dr. Lee comes on 3. März with approx. 4.5 kg of the flour that you\nordered. 好吗？好。"
    assert sentences_of(text) == [text.replace("\n", " ").partition(" 好")[0], "好吗？", "好。"]


def test_jotted_lines_are_a_fact_each_and_wrapped_ones_are_not():
    jotted = [
        "lost tag - £4 for a new one, from the front desk, and cancel the old one at once",
        "lockers are emptied on the first of the month, and what is left goes to the charity shop",
        "no glass by the pool, not even for the lifeguards at their break",
        "towels £2 to hire, and free for members",
    ]
    assert [each.text for each in read("\n".join(jotted))] == jotted
    prose = "swimming is free for members on weekdays and on the first Sunday of each month unless the pool is booked"
    assert [each.text for each in read(textwrap.fill(prose, 40))] == [prose]
