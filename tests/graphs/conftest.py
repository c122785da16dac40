from contextlib import closing

import pytest

from alfred.graphs.legs import DraftingLeg
from tests.support.drafting import Drafting


@pytest.fixture
def draft(tmp_path, reader):
    with closing(DraftingLeg(tmp_path / "checkpoints.sqlite")) as leg:
        yield Drafting(leg, reader)
