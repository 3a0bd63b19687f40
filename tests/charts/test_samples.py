"""Our own files, in shapes found in public charts. Each holds s17.csv, or s17-surrender.csv if its rules say so."""

import csv
import re
from pathlib import Path

import click
import pytest
from hypothesis import Phase, given, settings

from bot.terminal.odds import _KEY, _grid
from engine.refusal import Refusal
from engine.rule_text import read_rules, write_rules
from engine.rules import Rules
from engine.strategy.chart_file import read_chart, read_chart_with_warnings, write_chart
from engine.strategy.charting import chart_of
from engine.strategy.grid import Grid
from engine.strategy.sources import decode, read_with_warnings
from tests import generated
from tests.charts.test_chart_file import CLEAN, HEADER, SPELLINGS, block, by_line, soft_as, swap
from tests.figures import CHARTS

HERE = Path(__file__).parent
SAMPLES = list(csv.DictReader((HERE / "samples.csv").read_text().splitlines()))
NO_SURRENDER = swap("Rh", "H")
TO_16 = swap(r"^hard (?:17|18|19|2.),.*\n", "")


def marked(yes, no):
    pairs = re.sub(",[HSD]", f",{no}", block("pair")).replace("P", yes)
    return swap(r"^pair.*\n", "") + f"Pairs\n{HEADER}\n{pairs}"


ALIKE = {
    **SPELLINGS,
    **{
        last: TO_16 + last
        for last in ("17+,S", "17+,Always stand,,,", "Stand on 17 and up.", "hard 17-21 → stay", ">16: S")
    },
    **{
        f"ticks {yes}{no}": marked(yes, no) for yes, no in (("✓", ""), ("✔️", "✗"), ("✅", "❌"), ("✓", "x"), ("Y", "-"))
    },
    **{tens: swap("10,A$", f"{tens},A (11)") for tens in ("10-K", "T/J/Q/K", '"10, J, Q, K"', "10s", "TJQK")},
    **{form: soft_as(form) for form in ("*A{}*", "<b>A-{}</b>", "`A + {}`", "Ace-{}:", "A/{}")},
    "totals first": swap(r"soft (\d+)", lambda found: f"{found[1]} (A-{int(found[1]) - 11})"),
    "bold cells": by_line(lambda cells: [f"**{cell}**" for cell in cells]),
    "pair in words": swap("pair 8", "Pair of eights"),
    "two pairs in a row": swap(r"^pair A.*\n", "", swap("pair 8", '"A,A / 8,8"')),
    "busts": CLEAN + "".join(f"{total}{',S' * 10}\n" for total in (22, 23, "hard 24", "bust")),
    "short surrender table": f"{NO_SURRENDER}Late surrender\nhand,9,10,A\n15,,R,\n16,R,R,R",
    "surrender table first": f"Surrender\n{HEADER}\n15,,,,,,,,,✓,\n16,,,,,,,,✓,✓,✓\n{NO_SURRENDER}",
    "surrender as a title": f"Late surrender\n{CLEAN}",
    "notes that agree": f"{CLEAN}Always split aces and 8s\nNever split 10s or 5s\nDealer hits soft 17",
    "fenced": f"```csv\n{CLEAN}```",
}
WARNED = {
    TO_16: "no row for hard 17 or higher",
    swap(r"^hard [5-8],.*\n", ""): "no row for hard 8 or lower",
    f"{CLEAN}Surrender 17 against an ace": "Row 38, 'Surrender 17 against an ace' was not read",
    f"{CLEAN}Split 4s only vs 5 and 6": "Row 38, 'Split 4s only vs 5 and 6' was not read",
    f"{CLEAN}8-8 ★ ★ ★ ★ ★ ★ ★ ★ ★ ★": "Row 38, '8-8 ★",
    f"{CLEAN}Always double 11": "differs from hard 11 in row 8",
    swap("hard 19,S", "hard 19,H"): "Row 16 hits hard 19",
    swap("^pair 8.*", '"A,A / 8,7",Always split'): "Row 34, 'A,A / 8,7 Always split' was not read",
    f"{CLEAN}With 2 decks, double 9 vs 2 if allowed": "if allowed' was not read",
    swap("Ds", "D"): "D on soft 18 hits",
}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_a_sample_is_read_as_the_clean_chart_or_its_trouble_is_named(sample):
    rules = read_rules(sample["rules"] or "casino")
    clean = (CHARTS / ("s17-surrender.csv" if rules.surrender else "s17.csv")).read_text()
    try:
        strategy, said = read_with_warnings(decode((HERE / "samples" / sample["file"]).read_bytes()), rules)
    except Refusal as refusal:
        strategy, said = None, [str(refusal)]
    if said:
        assert sample["must"] == "read or say" or (sample["must"] == "say" and not strategy), said
        assert re.search(sample["cause"], " ".join(said), re.IGNORECASE)
    else:
        assert sample["must"] != "say"
        assert re.sub(r"soft 12.*\n", "", write_chart(chart_of(strategy))) == clean


@pytest.mark.parametrize("name", ALIKE)
def test_other_spellings_read_alike_with_no_warning(name):
    chart, warnings = read_chart_with_warnings(ALIKE[name], Rules())
    assert (write_chart(chart), warnings) == (CLEAN, [])


@pytest.mark.parametrize("text", WARNED, ids=WARNED.values())
def test_what_is_probably_not_meant_gets_a_warning(text):
    assert WARNED[text] in read_with_warnings(text, Rules()).warnings[0]


@settings(max_examples=8, derandomize=True, phases=[Phase.generate])
@given(generated.flat_strategies, generated.rules)
def test_any_chart_that_is_printed_or_written_reads_back_the_same(strategy, rules):
    written = write_chart(chart_of(strategy))
    assert Grid(read_chart(written, rules), None).wants == Grid(chart_of(strategy), None).wants
    chart = chart_of(strategy, rules)
    printed = "\n".join([f"mine.txt under {write_rules(rules)}", *map(click.unstyle, _grid(chart)), "", _KEY])
    for text in (printed, f"```\n{printed}\n```"):
        again, warnings = read_chart_with_warnings(text, rules)
        assert Grid(again, rules).wants == Grid(chart, rules).wants
        assert not [warning for warning in warnings if not re.search("Write Ds|usually busts", warning)]
