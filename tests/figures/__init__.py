"""Independent figures to test against. README.md gives their sources."""

import csv
from pathlib import Path

FOLDER = Path(__file__).parent
CHARTS = FOLDER / "charts"


def figures(name):
    return list(csv.DictReader((FOLDER / f"{name}.csv").read_text().splitlines()))
