import pytest

from alfred.errors import InputError
from tests.support.engines import open_engine

RATES = "# Café Müller\n\n## Prices\n\n- A birthday cake is €38.\n- Delivery is free within five miles.\n"


@pytest.fixture
def knowledge(tmp_path):
    (tmp_path / "notes").mkdir()
    with open_engine(tmp_path / "profile") as engine:
        yield engine.knowledge


def found(knowledge, query="What does a cake cost?"):
    knowledge.refresh()
    return {passage.text for passage in knowledge.search(query)}


def pdf_saying(text):
    content = f"BT /F1 12 Tf 20 100 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    file, table = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 6\n0000000000 65535 f \n{table}{trailer}".encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(knowledge, tmp_path, encoding):
    (tmp_path / "notes" / "RATES.TXT").write_bytes(RATES.replace("\n", "\r\n").encode(encoding))
    knowledge.add([tmp_path / "notes"])
    assert found(knowledge) == {"A birthday cake is €38.", "Delivery is free within five miles."}


def test_a_changed_added_or_deleted_file_is_noticed(knowledge, tmp_path):
    rates = tmp_path / "notes" / "rates.md"
    rates.write_text("A cake is £38.")
    knowledge.add([rates.parent])
    rates.write_text("A cake is £42.")
    (tmp_path / "notes" / "more.pdf").write_bytes(pdf_saying("A cake keeps for three days."))
    (tmp_path / "notes" / "~$rates.md").write_text("An editor's lock file.")
    assert found(knowledge) == {"A cake is £42.", "A cake keeps for three days."}
    rates.unlink()
    assert found(knowledge) == {"A cake keeps for three days."}
    knowledge.remove(rates.parent)
    assert found(knowledge) == set()


def test_chinese_is_found_by_its_words_and_by_an_english_question(knowledge, tmp_path):
    filler = "".join(f"Shelf {number} holds spare parts.\n\n" for number in range(30))
    (tmp_path / "notes" / "faq.md").write_text(f"{filler}发票在付款后三天内开具。", "utf-8")
    knowledge.add([tmp_path / "notes"])
    assert "发票在付款后三天内开具。" in found(knowledge, "发票") & found(knowledge, "When do I get an invoice?")


def test_an_unreadable_file_is_named_and_the_others_are_used(knowledge, tmp_path):
    (tmp_path / "notes" / "broken.pdf").write_bytes(b"%PDF-1.4 cut off")
    (tmp_path / "notes" / "rates.md").write_text("A cake is £38.", "utf-8")
    broken, rates = knowledge.add([tmp_path / "notes"])
    assert "broken.pdf cannot be read" in broken.problem
    assert (rates.passages, found(knowledge, 'cake" OR (')) == (1, {"A cake is £38."})


def test_a_missing_path_adds_nothing(knowledge, tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        knowledge.add([tmp_path / "notes", tmp_path / "missing"])
    assert knowledge.documents() == []


def test_a_line_added_in_a_code_page_does_not_garble_the_rest(knowledge, tmp_path):
    (tmp_path / "rates.txt").write_bytes("A cake is £38.\n\n".encode() + "A tart is £12.\n".encode("cp1252"))
    knowledge.add([tmp_path / "rates.txt"])
    assert found(knowledge) == {"A cake is £38.", "A tart is £12."}


def test_what_is_not_read_is_named(knowledge, tmp_path):
    notes = tmp_path / "notes"
    for name, text in {"rates.md": RATES, "terms.docx": "", ".hidden": "", "pasted.txt": r"{\rtf1 Cake}"}.items():
        (notes / name).write_text(text)
    (notes / "linked").symlink_to(tmp_path)
    assert ["Rich Text" in each.problem for each in knowledge.add([notes])] == [True, False]
    assert knowledge.passed_over([notes]) == ["linked", "terms.docx"]
    with pytest.raises(InputError, match=r"You can remove: .*notes\.$"):
        knowledge.remove(notes / "rates.md")
    notes.rename(tmp_path / "elsewhere")
    assert [(each.path, "moved or deleted" in each.problem) for each in knowledge.documents()] == [(str(notes), True)]
