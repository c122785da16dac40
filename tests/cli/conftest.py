import pytest

from tests.support.command_line import CommandLine


@pytest.fixture
def alfred(tmp_path):
    return CommandLine(tmp_path / "home")
