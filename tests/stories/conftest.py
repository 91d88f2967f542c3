import pytest

import textscape
from tests.stories.saga import saga_frame


@pytest.fixture(scope="session")
def saga(tmp_path_factory):
    return textscape.build(saga_frame(), tmp_path_factory.mktemp("saga") / "it", text="text")
