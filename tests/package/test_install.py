"""Real installs into empty environments. These need a package index."""

import os
import shutil
import sys
import tomllib
import venv

import pytest

from tests.support import COMMAND, DATA, PRESETS, ROOT, TRADITIONAL, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installs")]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# On this path, the source or `make test-lowest`'s packages would hide what was installed.
ALONE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
EACH_EXTRA = {
    "sheets": f"boardrace.load({str(DATA / 'boards/classroom/class.xlsx')!r})",
    "yaml": f"boardrace.load({str(DATA / 'boards/same/pairs.yaml')!r})",
    "analysis": "import boardrace.analysis as a; a.analyze(snakes).plot('odds.png')",
    "fast": "boardrace.simulate(snakes, compiled=True)",
    "print": "assert b'PNG' in boardrace.to_png(ludo) and b'%PDF' in boardrace.to_pdf(snakes)",
    "rl": "from boardrace.rl import *; GymnasiumEnv(ludo).reset(); PettingZooEnv(ludo).reset()",
    "table": "import uvicorn; from boardrace.table.app import create_app; create_app(['ludo'])",
    "testing": "from boardrace.testing import *; check_ruleset(snakes); configs('ludo').example()",
}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    checkout = folder / "checkout"
    shutil.copytree(ROOT / "src", checkout / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    # The wheel is built from the sdist, so a file missing from either shows.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, checkout)
    found = {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}
    if shutil.which("git"):
        git = ["git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *words)
        found["git"] = f"git+{checkout.as_uri()}"
    return found


def install(folder, *requirements):
    venv.create(folder / "env")
    programs = folder / "env" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", *requirements, env=ALONE)
    return lambda program, *args: run(programs / program, *args, cwd=folder, env=ALONE)


def data_files(package):
    """What a package holds besides code: the presets, the networks' weights and `py.typed`."""
    files = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts)
    return {path.relative_to(package): path.read_bytes() for path in files if path.suffix != ".py"}


# To install the sdist is to build the wheel from it, as `sources` has done.
@pytest.mark.parametrize(
    "source", ["wheel", pytest.param("sdist", marks=pytest.mark.full_count), "git"]
)
def test_it_installs_with_no_extra_and_plays_from_another_folder(sources, source, tmp_path):
    if source not in sources:
        pytest.skip("git is not installed")
    call = install(tmp_path, sources[source])
    for preset in ("chutes-and-ladders", "ludo-stars"):
        assert " wins" in call("boardrace", "play", preset, "--auto")
    assert set(call("python", "-c", "import boardrace as b; print(*b.presets())").split()) == {
        "race",
        *PRESETS,
        *TRADITIONAL,
    }
    assert "ficha" in call("boardrace", "rules", "parchis", "--language", "es")
    (installed,) = tmp_path.glob("env/lib/*/site-packages/boardrace")
    assert data_files(installed) == data_files(ROOT / "src" / "boardrace")
    # Without a network `master` would quietly play as `expert`, so the whole game is compared.
    game = ("play", "ludo", "--players", "2", "--bots", "master,random", "--seed", "1")
    assert call("boardrace", *game) == run(*COMMAND, *game)


def test_the_example_packages_install_beside_it_at_the_lowest_bounds(sources, tmp_path):
    lowest = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]
    examples = [ROOT / "examples" / name for name in ("boardrace-senet", "boardrace-mercy")]
    call = install(tmp_path, *lowest, sources["wheel"], *examples)
    assert " wins" in call("boardrace", "play", "senet", "--auto", "--save", "senet.json")
    assert "moves from" in call("boardrace", "replay", "senet.json")
    assert "Bot 1" in call("boardrace", "simulate", "senet", "--games", "4", "--rotate")
    (tmp_path / "kind.toml").write_text('extends = "ludo-quick"\n[house_rules]\nmercy = true\n')
    assert "last piece on the track" in call("boardrace", "rules", "kind.toml")
    assert " wins" in call("boardrace", "play", "kind.toml", "--auto")


@pytest.mark.every_extra
@pytest.mark.parametrize("extra", sorted(PROJECT["optional-dependencies"].keys() - {"all"}))
def test_each_extra_works_alone(sources, extra, tmp_path):
    call = install(tmp_path, f"{sources['wheel']}[{extra}]")
    start = "import boardrace; ludo, snakes = map(boardrace.load, ['ludo', 'snakes-and-ladders'])"
    assert call("python", "-c", f"{start}; {EACH_EXTRA[extra]}; print('done')").endswith("done\n")
