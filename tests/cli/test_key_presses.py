from types import SimpleNamespace

import click
import pytest

from boardrace.cli import keys


def read_from_terminal(monkeypatch, platform, presses):
    """`presses` is what `click.getchar` returns, call by call."""
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=platform, stdin=terminal))
    monkeypatch.setattr(click, "getchar", iter(presses).__next__)
    reader = keys.Keys()
    return reader.read(), reader.read()


@pytest.mark.parametrize(
    ("platform", "press"),
    [
        pytest.param("win32", "\xe0Q", id="PageDown"),
        pytest.param("win32", "\xe0R", id="Insert"),
        pytest.param("win32", "\x00Q", id="PageDown on the keypad"),
        pytest.param("win32", "\x00U", id="Shift-F2"),
        pytest.param("linux", "\x1bOQ", id="F2"),
    ],
)
def test_a_key_with_a_long_code_is_one_key(monkeypatch, platform, press):
    assert read_from_terminal(monkeypatch, platform, [press, "R"]) == (press.lower(), "r")


def test_elsewhere_a_grave_accent_is_a_letter(monkeypatch):
    assert read_from_terminal(monkeypatch, "linux", ["\xe0r"]) == ("à", "r")
