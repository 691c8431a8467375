"""Telling a game in the players' own language, and adding sentences and languages of your own."""

from boardrace.languages.catalogs import add_translations, find_language, languages
from boardrace.languages.sentences import say, say_count, translate

__all__ = ["add_translations", "find_language", "languages", "say", "say_count", "translate"]
