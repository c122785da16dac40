import pytest

from alfred.retrieve.passages import document_passages
from alfred.text.sentences import sentences_of


@pytest.mark.parametrize(
    ("markdown", "passages"),
    [
        ("# Shop\n## Prices\n- **Loaf**: £4\n- Bun: £1", [("Prices", "Loaf: £4"), ("Prices", "Bun: £1")]),
        ("Prices\n======\nA loaf is £4.", [("Prices", "A loaf is £4.")]),
        ("| Cake | Serves | EUR |\n|--|--|--|\n| Small | 8 | 30 |", [("", "Small | Serves: 8 | €30")]),
        ("**Do you post?**\n\nNo.", [("Do you post?", "No.")]),
        ("## Terms\n**Files.** None are sold.", [("Terms > Files", "None are sold.")]),
        ("Q: Do you post cakes?\nA: No, never.", [("Do you post cakes?", "No, never.")]),
        ("你们可以邮寄蛋糕吗？不可以。", [("你们可以邮寄蛋糕吗？", "不可以。")]),
        ("## Cakes\nFlavours:\n\n- Lemon", [("Cakes > Flavours", "Lemon")]),
        ("Order [here](https://shop.example/o).", [("", "Order here (https://shop.example/o).")]),
        ("---\ntitle: x\n---\n<!-- old: £3 -->A loaf is £4.", [("", "A loaf is £4.")]),
        ("# Empty\n\n***\n", []),
    ],
)
def test_a_passage_keeps_what_it_needs_to_be_understood(markdown, passages):
    assert document_passages(markdown) == passages


def test_long_text_is_split_and_no_word_is_lost():
    text = "The oven is lit at four every morning. " * 30 + "word " * 400
    pieces = [piece for _, piece in document_passages(text)]
    assert max(map(len, pieces)) <= 600
    assert " ".join(pieces).split() == text.split()


def test_abbreviations_dates_and_wrapped_lines_do_not_end_a_sentence():
    text = "Dr. Lee comes on 3. März with approx. 4.5 kg of the flour that you\nordered. 好吗？好。"
    assert sentences_of(text) == [text.replace("\n", " ").partition(" 好")[0], "好吗？", "好。"]
