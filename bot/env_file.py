"""The `.env` file, and the lines in it that were meant to give a setting but don't."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from engine.refusal import Refusal

CURLY_QUOTES = tuple("“”„‘’‚«»")
# Near enough for one slip of the hand, and not for another variable such as UPCARD_DIR.
LEAST_LIKENESS = 0.85
_GUESSED_NAMES = {
    **{f"UPCARD_{word}{end}": "UPCARD_DB" for word in ("DB", "DATABASE") for end in ("", "_PATH", "_FILE", "_URL")},
    "UPCARD_TOKEN": "DISCORD_TOKEN",
}


class Mistake(NamedTuple):
    setting: str
    sentence: str  # never quotes the line, which may hold a token
    in_value: bool = False  # the setting is given, but wrongly


class EnvFile:
    def __init__(self) -> None:
        try:
            text = Path(".env").read_text("utf-8-sig")
        except (FileNotFoundError, IsADirectoryError):
            text = ""
        except (OSError, UnicodeDecodeError) as error:
            raise Refusal(
                f"The .env file can't be read as UTF-8 text ({type(error).__name__}), so save it again."
            ) from None
        self._bindings = list(parse_stream(StringIO(text)))
        readable = "".join(binding.original.string for binding in self._bindings if not binding.error)
        self.values = dotenv_values(stream=StringIO(readable))
        self.lines = {binding.key: _first_line(binding) for binding in self._bindings if binding.key}

    def mistakes(self, settings: Collection[str]) -> Iterator[Mistake]:
        for binding in self._bindings:
            key, value, number = binding.key, (binding.value or "").strip(), _first_line(binding)
            if key and key in settings:
                if number == self.lines[key] and (flaw := flaw_in(value)):
                    yield Mistake(key, f"Line {number} of .env gives {key} {flaw}.", in_value=True)
            elif binding.error or (key and binding.value is None):
                # An unclosed quote takes the next lines with it.
                for line in binding.original.string.strip().splitlines():
                    if not line.lstrip().startswith("#") and (meant := _meant(line, settings)):
                        advice = f"so write it as NAME=value, with any quotes closed, or {meant} is not set"
                        yield Mistake(meant, f"Line {number} of .env can't be read, {advice}.")
            elif key and value and (meant := _meant(key, settings)):
                yield Mistake(meant, f"Line {number} of .env names no setting, so spell it {meant} or remove it.")

    def emptied(self, unset: Collection[str]) -> Iterator[str]:
        """A sentence for each of these settings that has a value in the file, which is then lost."""
        for binding in self._bindings:
            if binding.key and binding.key in unset and (binding.value or "").strip():
                yield f"Line {self.lines[binding.key]} of .env leaves {binding.key} empty, so remove it or fill it in."


def flaw_in(value: str) -> str | None:
    """What is wrong with a value that no setting could mean, and how to mend it."""
    if value.startswith(CURLY_QUOTES) or value.endswith(CURLY_QUOTES):
        return "curly quotes, so use straight ones or none"
    if value.startswith("="):
        return "a second equals sign, so remove it"
    if re.search(r"[\x00-\x1f]", value):
        return "a line break or a tab, so close its quotes, and use single quotes around backslashes"
    return None


def _first_line(binding: Binding) -> int:
    """dotenv counts from the blank lines above."""
    text = binding.original.string
    return binding.original.line + text.removesuffix(text.lstrip()).count("\n")


def _meant(line: str, settings: Collection[str]) -> str | None:
    """The setting that a line's name resembles, if any."""
    spellings = {_letters(name): meant for name, meant in (*_GUESSED_NAMES.items(), *((it, it) for it in settings))}
    name = re.split(r"[=:：＝]", re.sub(r"(?i)^\s*(export\s|setx?\s|\$env:)", "", line))[0]
    for guess in (name, *name.split()[:1]):
        if close := get_close_matches(_letters(guess), spellings, 1, LEAST_LIKENESS):
            return spellings[close[0]]
    return None


def _letters(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", name.upper())
