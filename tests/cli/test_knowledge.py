def test_a_folder_is_added_for_an_audience_and_each_skipped_file_is_named(alfred, tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    for name in ("rates.txt", *(f"old {number}.doc" for number in range(12))):
        (notes / name).write_text("A day is $900.")
    done = alfred("knowledge", "add", notes, "--for", "Ana@acme.example", "@other.example")
    assert done.stdout == f"{notes / 'rates.txt'}: 1 passage(s), for ana@acme.example, @other.example\n"
    assert done.stderr.count(".doc: Alfred does not read this format. Save it as .docx.") == 12
    alfred("knowledge", "audience", notes / "rates.txt", "--for", "me")
    assert alfred.json("knowledge", "list") == [
        {"path": str(notes / "rates.txt"), "passages": 1, "problem": None, "audience": "me", "for": []}
    ]
    assert "is no audience" in alfred("knowledge", "add", notes, "--for", "ana", status=2).stderr
    assert "Save it as .docx" in alfred.fails("knowledge", "add", notes / "old 1.doc")


def test_a_saved_fact_is_listed_and_widened_by_its_id(alfred, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "saved facts.md").write_text("## Is there parking?\nFor: ana@acme.example\n\nYes.\n")
    (fact,) = alfred.json("knowledge", "list")[0]["facts"]
    assert (fact["answer"], fact["audience"], fact["for"]) == ("Yes.", "named", ["ana@acme.example"])
    alfred("knowledge", "audience", fact["id"], "--for", "everyone")
    assert (tmp_path / "home" / "saved facts.md").read_text() == "## Is there parking?\nFor: everyone\n\nYes.\n"
