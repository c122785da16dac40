import pytest

from alfred.domain.account import Account, Server
from alfred.errors import InputError
from alfred.servers.presets import all_presets, files_sent_itself, oauth_client, oauth_client_secret, smtp_user


def test_every_preset_can_be_reached_and_no_domain_has_two():
    domains = [domain for preset in all_presets() for domain in preset.domains]
    assert len(domains) == len(set(domains))
    for preset in all_presets():
        assert preset.domains or preset.exchangers
        assert preset.advice
        assert not preset.oauth_provider or oauth_client(preset.oauth_provider, "id").token_url.startswith("https://")


@pytest.mark.parametrize(
    ("address", "host", "expected"),
    [
        ("robin@example.org", "SMTP.gmail.com", True),
        ("robin@example.org", "smtp.office365.com", True),
        ("robin@example.org", "smtppro.zoho.eu", True),
        ("robin@proton.me", "127.0.0.1", True),
        ("robin@example.org", "127.0.0.1", False),
        ("robin@gmail.com", "relay.example.org", False),
        ("robin@icloud.com", "smtp.mail.me.com", False),
    ],
)
def test_only_known_smtp_servers_are_trusted_to_file_sent_mail(address, host, expected):
    assert files_sent_itself(Account(address, Server(host, 993), Server(host, 1025))) is expected


@pytest.mark.parametrize(("host", "user"), [("smtp.mail.me.com", "robin@icloud.com"), ("smtp.example.org", "robin")])
def test_icloud_gets_the_whole_address_for_smtp(host, user):
    assert smtp_user(Account("robin@icloud.com", Server(host, 993), Server(host, 587)), "robin") == user


def test_a_client_id_comes_from_the_owner_or_the_environment(monkeypatch):
    monkeypatch.delenv("ALFRED_MICROSOFT_CLIENT_ID", raising=False)
    with pytest.raises(InputError, match="ALFRED_MICROSOFT_CLIENT_ID"):
        oauth_client("microsoft")
    monkeypatch.setenv("ALFRED_MICROSOFT_CLIENT_ID", "from-environment")
    assert oauth_client("microsoft").client_id == "from-environment"
    assert oauth_client("microsoft", " typed ").client_id == "typed"
    with pytest.raises(InputError, match="google or microsoft"):
        oauth_client("yahoo", "id")


def test_googles_client_secret_goes_only_to_google(monkeypatch):
    monkeypatch.setenv("ALFRED_GOOGLE_CLIENT_SECRET", "secret")
    assert oauth_client_secret(oauth_client("google", "id")) == "secret"
    assert oauth_client_secret(oauth_client("microsoft", "id")) == ""
