import pytest

import boardrace


@pytest.fixture
def load_text(tmp_path):
    def load(suffix, content):
        path = tmp_path / f"board.{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return boardrace.load(path)

    return load
