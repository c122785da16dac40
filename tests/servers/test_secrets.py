import subprocess
import sys
import textwrap

import keyring
import psutil
import pytest
from keyring.backends import fail, null

from alfred.errors import NoKeyring, SecretUnavailable
from alfred.servers.secrets import Secrets, run_password_command
from tests.support.keyring import MemoryKeyring, gnome_keyring


def python_command(folder, code):
    script = folder / "command.py"
    script.write_text(code, encoding="utf-8")
    return f'"{sys.executable}" "{script}"'


def run_with(environment, code):
    program = "from alfred.servers.secrets import *\nsecrets = Secrets()\n" + textwrap.dedent(code)
    child = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
    return child.stdout.strip()


def test_a_real_keyring_keeps_a_password_between_runs_and_says_when_it_is_locked():
    with gnome_keyring() as environment:
        run_with(environment, "secrets.save('robin', 'pässword'); secrets.save('long', '密' * 5000)")
        unlocked = """
            assert secrets.has_keyring()
            assert secrets.get('long') == '密' * 5000
            secrets.delete('long')
            secrets.delete('long')
            print(secrets.get('robin'), secrets.get('long'))
        """
        assert run_with(environment, unlocked) == "pässword None"
        locked = """
            import secretstorage
            secretstorage.get_default_collection(secretstorage.dbus_init()).lock()
            assert not secrets.has_keyring()
            try:
                secrets.get('robin')
            except NoKeyring as error:
                print(error)
        """
        assert run_with(environment, locked).startswith("The keyring is locked. Unlock it")


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_without_a_keyring_a_secret_can_only_be_held(monkeypatch, backend):
    monkeypatch.setattr(keyring, "get_keyring", backend)
    secrets = Secrets()
    assert not secrets.has_keyring()
    with pytest.raises(NoKeyring, match="memory"):
        secrets.save("robin", "hunter2")
    secrets.hold("robin", "hunter2")
    assert secrets.get("robin") == "hunter2"
    secrets.delete("robin")
    with pytest.raises(NoKeyring):
        secrets.get("robin")


def test_a_keyring_that_discards_or_fails_is_found_out(monkeypatch):
    backend = MemoryKeyring.install(monkeypatch)
    monkeypatch.setattr(backend, "set_password", lambda *_: None)
    with pytest.raises(NoKeyring, match="did not keep"):
        Secrets().save("robin", "hunter2")
    monkeypatch.setattr(backend, "set_password", lambda service, key, secret: int(secret))
    with pytest.raises(NoKeyring, match="does not work") as raised:
        Secrets().save("robin", "hunter2")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("secret", ["🎩" * 3000, "alfred-parts:abc:2"], ids=["long", "like an index"])
def test_a_long_secret_is_split_to_fit_windows_and_leaves_nothing_behind(monkeypatch, secret):
    backend = MemoryKeyring.install(monkeypatch)
    secrets = Secrets()
    secrets.save("robin", "x" * 5000)
    secrets.save("robin", secret)
    assert Secrets().get("robin") == secret
    secrets.delete("robin")
    assert backend.entries == {}


def test_a_held_secret_comes_first_until_another_is_saved(monkeypatch):
    backend = MemoryKeyring.install(monkeypatch)
    secrets = Secrets()
    secrets.save("robin", "old")
    secrets.hold("robin", "held")
    assert (secrets.get("robin"), list(backend.entries.values())) == ("held", ["old"])
    secrets.save("robin", "new")
    assert secrets.get("robin") == "new"


def test_a_password_command_gives_its_first_line_and_reads_no_input(tmp_path):
    code = "import sys; sys.stdin.read(); sys.stdout.buffer.write(' pä ss \\r\\nuser: robin'.encode())"
    assert run_password_command(python_command(tmp_path, code)) == " pä ss "


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import sys; print('hunter2'); sys.exit('hunter2')", "status 1"),
        ("print(); print('hunter2')", "no password"),
        ("import sys; sys.stdout.buffer.write(b'hunter2\\xff')", "UTF-8"),
    ],
)
def test_a_failed_password_command_never_shows_its_output(tmp_path, capfd, code, cause):
    with pytest.raises(SecretUnavailable, match=cause) as raised:
        run_password_command(python_command(tmp_path, code))
    assert "hunter2" not in str(raised.value) + "".join(capfd.readouterr())


def test_a_password_command_that_hangs_is_ended(tmp_path):
    before = set(psutil.Process().children())
    with pytest.raises(SecretUnavailable, match="did not end"):
        run_password_command(python_command(tmp_path, "import time; time.sleep(600)"), timeout=0.2)
    assert set(psutil.Process().children()) <= before
