"""The `upcard` command, run in the test's own process."""

import io
import json
import shlex

import pytest

from bot.terminal.main import main


class Terminal:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def run(self, line, typed=""):
        self._monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        return ended.value.code or 0, *self._capsys.readouterr()

    def __call__(self, line, typed=""):
        status, printed, complaint = self.run(line, typed)
        assert status == 0, complaint
        return printed

    def json(self, line):
        return json.loads(self(f"{line} --json"))
