from alfred.settings.choices import load_settings
from alfred.settings.locations import Profile
from tests.support.command_line import CommandLine
from tests.support.scripted_endpoint import ScriptedEndpoint


def test_what_the_check_finds_is_kept_with_the_choice(tmp_path):
    alfred = CommandLine(tmp_path)
    relay = {"details": {"parameter_size": "120B"}, "remote_host": "https://models.example"}
    with ScriptedEndpoint('{"colour": "green"}', pages={"/api/show": relay}) as endpoint:
        assert "is sent" in alfred("model", "use", endpoint.url).stderr
        (check,) = alfred.json("model", "check")
        alfred("model", "use", endpoint.url)
    assert (check["structured_output"], check["is_strong"], check["is_remote"]) == ("json_schema", True, True)
    kept = load_settings(Profile(tmp_path)).model.findings
    assert (kept.structured_output, kept.parameters, kept.relayed) == ("json_schema", 120 * 10**9, True)
