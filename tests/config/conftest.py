import sys

import pytest

import boardrace


@pytest.fixture
def load_text(tmp_path):
    def load(suffix, content):
        path = tmp_path / f"board.{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return boardrace.load(path)

    return load


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a package as an installer would."""
    packages = []

    def install_package(package, game, code, group="games"):
        info = tmp_path / f"{package}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[boardrace.{group}]\n{game} = {package}:plugin\n")
        (tmp_path / f"{package}.py").write_text(code.format(name=game))
        monkeypatch.syspath_prepend(tmp_path)
        packages.append(package)

    yield install_package
    for package in packages:
        sys.modules.pop(package, None)
