from alfred.demo.profile import furnish
from alfred.settings.locations import Profile
from tests.support.engines import open_engine


def test_the_demo_chooses_no_model_that_would_have_to_be_downloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("ALFRED_MODELS", str(tmp_path / "models"))
    with open_engine(tmp_path / "demo") as engine, furnish(Profile(tmp_path / "demo"), "") as prepare:
        prepare(engine)
        assert engine.sync() == []
        assert (engine.settings().model.kind, list((tmp_path / "models").glob("*"))) == ("none", [])
