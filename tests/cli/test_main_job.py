from tests.support.command_line import account_options
from tests.support.letters import COMPLAINT, INQUIRY, SCAM, letter, parsed, subjects
from tests.support.scripted_endpoint import ScriptedEndpoint


def test_a_script_can_do_the_whole_job(alfred, mailbox, smtp, tmp_path):
    mailbox.deliver(letter(SCAM))
    mailbox.deliver(letter(COMPLAINT, mailbox.address))
    mailbox.deliver(letter(INQUIRY, "hello@example.org", Message_ID="<asked@mail.example>"))
    alfred(*account_options(mailbox, smtp), "--alias", "hello@example.org")
    with ScriptedEndpoint("Thank you for writing. I will come back to you.") as endpoint:
        alfred("model", "use", endpoint.url)
        assert alfred("sync").stdout == ""

    listed = {each["subject"]: each for each in alfred.json("messages")}
    spam, inquiry = listed[SCAM["subject"]], listed[INQUIRY["subject"]]
    assert (spam["verdict"], spam["category"], spam["folder"]) == ("spam", None, "Junk")
    assert (inquiry["verdict"], inquiry["category"], inquiry["needs_reply"]) == ("ham", "inquiry", True)
    assert spam["spam_score"] > inquiry["spam_score"]
    assert [each["id"] for each in alfred.json("search", "bakeries")] == [inquiry["id"]]

    drafts = {each["to"][0]: each for each in alfred.json("drafts")}
    first = drafts["priya@raman-bakery.example"]
    assert (first["from"], first["cc"], first["in_reply_to"]) == ("hello@example.org", [], "<asked@mail.example>")
    text = tmp_path / "reply.txt"
    text.write_bytes("Grüße,\r\nRobin".encode("utf-16"))
    (second,) = alfred.json("reply", inquiry["id"], "--text-file", text)
    assert second["text"] == "Grüße,\nRobin"
    assert "changed" in alfred.fails("approve", first["id"])
    assert "no draft id" in alfred.fails("approve", inquiry["id"])
    alfred("approve", second["id"])
    alfred("discard", drafts["dan@okafor-print.example"]["id"])
    alfred("mark", spam["id"], "ham")
    assert [each["state"] for each in alfred.json("outbox")] == ["queued"]

    alfred("sync", "--no-drafts")
    assert [each["state"] for each in alfred.json("outbox")] == ["sent"]
    assert [parsed(each.content).get_content().split()[0] for each in smtp.delivered] == ["Grüße,"]
    assert subjects(mailbox, "Junk") == []
    assert alfred.json("status")[0]["checked"]
