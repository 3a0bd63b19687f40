import re
from pathlib import Path

import pytest

from bot.settings import NAMES, read_settings
from engine.refusal import Refusal

ROOT = Path(__file__).parents[2]
TOKEN = "sesame" * 12


@pytest.fixture(autouse=True)
def no_database_in_the_environment(own_database, monkeypatch):
    monkeypatch.delenv("UPCARD_DB")
    monkeypatch.setenv("XDG_DATA_HOME", str(own_database.parent))


def saved(text):
    Path(".env").write_text(text, "utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "UPCARD_DB: club.db",
        "UPCARD_DB:club.db",
        "UPCARD_DB club.db",
        "UPCARD_DB=“club.db”",
        "UPCARD_DB=‘club.db’",
        "UPCARD_DB==club.db",
        'UPCARD_DB="club.db',
        r'UPCARD_DB="C:\new\club.db"',
        "UPCARD_BD=club.db",
        "UPCRAD_DB=club.db",
        "upcard_db=club.db",
        "UPCARD DB=club.db",
        "UPCARD_DATABASE=club.db",
        "set UPCARD_DB=club.db",
        'OTHER="unclosed\nUPCARD_DB="club.db"',
        "UPCARD_SHARDS_COUNT=2",
        f"UPCARD_DEV_GUILD={TOKEN}",
    ],
)
def test_a_line_that_misses_its_setting_is_named_by_every_command(upcard, line):
    saved(f"# Our club\n\n\n{line}\n")
    status, printed, _ = upcard.run("doctor")
    assert (status, "line 4 of .env" in printed.lower(), "sesame" in printed) == (1, True, False)
    assert upcard.run("stats")[0] == 2


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffUPCARD_DB=club.db\r\n",
        "export UPCARD_DB = 'club.db' # ours",
        'NAME=club\nUPCARD_DB="${NAME}.db"',
        "UPCARD_DB=\nUPCARD_DB=“old.db”\nUPCARD_DB=club.db",
        "UPCARD_DB=club.db\nUPCARD_DB2=old.db\nUPCARD_LOG_LEVEL\nUPCARD_DEV_GUILD=",
        "UPCARD_DB=club.db\nOTHER: thing\nMOTTO=“hit”\nDISCORD_GUILD=1\nsome words",
    ],
)
def test_what_gave_the_right_database_still_does(text):
    saved(text)
    assert (read_settings().database, read_settings().doubts) == (Path("club.db"), ())


def test_other_programs_variables_are_not_taken_for_slips():
    saved("UPCARD_DIR=/opt\nUPCARD_UID=7\nUPCARD_VERSION=1\nDATABASE_URL=x\nDB=x\nLOG_LEVEL=x")
    assert (read_settings().database.name, read_settings().doubts) == ("upcard.db", ())


def test_the_environment_wins_over_a_bad_line_and_is_checked_too(monkeypatch):
    saved("UPCARD_DB=“old.db”")
    monkeypatch.setenv("UPCARD_DB", "club.db")
    assert read_settings().database == Path("club.db")
    monkeypatch.setenv("UPCARD_DB", "“club.db”")
    with pytest.raises(Refusal, match="curly quotes"):
        read_settings()


@pytest.mark.parametrize(
    "text", [f"\nDISCORD_TOKEN: {TOKEN}", f"\nDISCORD_TOKN={TOKEN}", "UPCARD_DB=club.db\nUPCARD_DB="]
)
def test_a_lost_token_or_an_emptied_setting_is_for_the_doctor_alone(upcard, text):
    saved(text)
    status, printed, complaint = upcard.run("doctor")
    assert (status, "PROBLEM Settings: Line 2" in printed, "sesame" in printed + complaint) == (1, True, False)
    assert upcard.json("stats")["rounds"] == 0


def test_the_example_file_has_every_setting_and_no_mistake():
    saved(example := (ROOT / ".env.example").read_text("utf-8"))
    assert (sorted(re.findall(r"(?m)^(\w+)=", example)), read_settings().doubts) == (sorted(NAMES), ())


def test_ci_runs_the_test_command_of_the_readme():
    [command] = re.findall(r"(?m)^(.*pytest.*?) +#", (ROOT / "README.md").read_text("utf-8"))
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
