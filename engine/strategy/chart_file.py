"""Chart files: a grid with a header of upcards and one row for each hand."""

import re

from engine.moves import Move
from engine.refusal import Refusal, listed, quote
from engine.rules import Rules
from engine.strategy.chart import ROWS, Cell, Chart, Row, moves_to_try, row_name
from engine.strategy.charting import same_play, tidy
from engine.strategy.choices import PAIR_ONLY_ROWS
from engine.strategy.model import FACES, Kind, face_name
from engine.strategy.sheet import MOST_LINES, Line, read_sheet
from engine.strategy.spellings import CODES, is_date, read_cell, read_heading, read_label, read_upcard, write_cell
from engine.strategy.text import FIRST_WORDS, check_length, read_strategy

HEADER = ",".join(["hand", *map(face_name, FACES)])
LONGEST_LABEL = 40
_CASINO = Rules()


def read_chart(text: str, rules: Rules = _CASINO) -> Chart:
    """The chart in a file. The rules settle cells such as `Ph`, which split only if doubling may follow."""
    check_length(len(text))
    reader = _Reader(rules)
    for count, line in enumerate(read_sheet(text), 1):
        if count > MOST_LINES:
            raise Refusal(f"Row {line.number} is one too many: a chart can have at most {MOST_LINES} rows.")
        reader.read(line)
    return reader.chart()


def write_chart(chart: Chart) -> str:
    chart = tidy(chart)
    lines = [[row_name(row), *(write_cell(chart[row, upcard]) for upcard in FACES)] for row in rows_to_show(chart)]
    return "".join(f"{line}\n" for line in [HEADER, *map(",".join, lines)])


def rows_to_show(chart: Chart) -> list[Row]:
    """Every row, less hard 4 and soft 12 where the next row up would play their pair in the same way."""
    return [row for row in ROWS if row not in PAIR_ONLY_ROWS or _is_needed(chart, row)]


def _is_needed(chart: Chart, row: Row) -> bool:
    pair, next_up = PAIR_ONLY_ROWS[row], Row(row.kind, row.total + 1)
    return not all(
        same_play(moves_to_try(chart, pair, upcard), chart[pair, upcard] + chart[next_up, upcard], pair)
        for upcard in FACES
    )


def _is_strategy_text(line: Line) -> bool:
    text = " ".join(filter(None, line.cells))
    try:
        return text.startswith(FIRST_WORDS) and read_strategy(text) is not None
    except Refusal:
        return False


class _Reader:
    """Goes down a file, keeping the header and the heading that are in force."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.columns: dict[int, int] = {}  # the upcard at each place in a line
        self.heading = Kind.HARD
        self.heading_used = False
        self.cells: Chart = {}
        self.given: dict[Row, int] = {}  # the number of the line that gave each row

    def read(self, line: Line) -> None:
        if line.is_header:
            self._read_header(line)
            return
        label_end = min(self.columns, default=1)
        label = " ".join(filter(None, line.cells[:label_end]))
        rows = read_label(label, self.heading) if self.columns and len(label) <= LONGEST_LABEL else []
        place = f"Row {line.number}, {quote(' '.join(line.typed[:label_end]))}"
        if rows:
            self._read_row(line, rows, place)
        elif not line.is_key and (line.holds_moves or self._is_meant_as_a_row(line, label)):
            raise Refusal(f"{place}: {self._why_no_hand(label)}")
        elif _is_strategy_text(line):
            raise Refusal(f"{place}: this is strategy text, and a file holds either that or a chart. Take one out.")
        elif heading := read_heading(next(filter(None, line.cells), "")):
            self.heading, self.heading_used = heading, False

    def chart(self) -> Chart:
        if not self.columns:
            raise Refusal(f"The chart has no header. It needs a row of upcards, such as {HEADER}.")
        chart: Chart = {}
        for row in ROWS:
            source = row if row.kind is Kind.PAIR else self._covering(row)
            chart |= {(row, upcard): self.cells.get((source, upcard), ()) for upcard in FACES}
        return chart

    def _read_header(self, line: Line) -> None:
        faces = [read_upcard(cell) for cell in line.cells]
        cornerless = faces[0] is not None and faces[0] not in faces[1:]
        self.columns = {place: face for place, face in enumerate(faces, cornerless) if face and place}
        if missing := [face_name(face) for face in FACES if face not in self.columns.values()]:
            raise Refusal(f"Row {line.number}: the header has no column for {listed(missing)}.")
        heading = read_heading(next(filter(None, line.cells)))
        if heading or self.heading_used:
            self.heading, self.heading_used = heading or Kind.HARD, False

    def _is_meant_as_a_row(self, line: Line, label: str) -> bool:
        """Whether skipping this line as a note could lose a hand's moves."""
        filled = [line.cells[column] for column in self.columns if column < len(line.cells) and line.cells[column]]
        if not filled or not label or len(label) > LONGEST_LABEL:
            return False
        names_a_hand = any(read_label(part.strip(), self.heading) for part in re.split("[/&]| and | or ", label))
        return names_a_hand or is_date(label) or any(read_cell(cell) is not None for cell in filled)

    def _why_no_hand(self, label: str) -> str:
        if not self.columns:
            return f"there is no header above it. Add a row of upcards, such as {HEADER}."
        if len(label) <= LONGEST_LABEL and is_date(label):
            return "a spreadsheet has turned this label into a date. Write it as 'hard 5-8' or 'pair 8'."
        under = "" if self.heading is Kind.HARD else f" It is under a {self.heading} heading."
        return f"expected a hand, such as 'hard 16', 'soft 18' or 'pair 8'.{under}"

    def _read_row(self, line: Line, rows: list[Row], place: str) -> None:
        self.heading_used = True
        beyond = max(self.columns) + 1
        if beyond < len(line.cells) and read_cell(line.cells[beyond]) is not None:
            raise Refusal(f"{place}: there are more moves than the header has upcards.")
        cells: dict[int, Cell] = {}
        for column, upcard in self.columns.items():
            cell = self._read_cell(line, column, rows[0].kind, f"{place}, against {face_name(upcard)}")
            if cells.setdefault(upcard, cell) != cell:
                raise Refusal(f"{place}: the columns that mean {face_name(upcard)} disagree.")
        for row in rows:
            if self.given.setdefault(row, line.number) != line.number:
                raise Refusal(f"{place}: {row_name(row)} is given twice, here and in row {self.given[row]}.")
            self.cells |= {(row, upcard): cell for upcard, cell in cells.items()}

    def _read_cell(self, line: Line, column: int, kind: Kind, place: str) -> Cell:
        if column >= len(line.cells) or not line.cells[column]:
            raise Refusal(f"{place}: the move is missing.")
        text, typed = line.cells[column], quote(line.typed[column])
        cell = read_cell(text, self.rules.das)
        if cell is None:
            raise Refusal(f"{place}: {typed} is not a move. Expected {listed(CODES.values())}.")
        if kind is Kind.PAIR:
            return cell
        if not cell or Move.SPLIT in (read_cell(text) or ()):
            raise Refusal(f"{place}: {typed} is about splitting, so it belongs in a pair's row, such as 'pair 8'.")
        return cell if cell[-1] in (Move.HIT, Move.STAND) else (*cell, Move.HIT)

    def _covering(self, row: Row) -> Row:
        """The given row that covers a hard or soft one: itself, or the lowest or highest of its kind."""
        totals = sorted(given.total for given in self.given if given.kind is row.kind)
        if not totals and row.kind is Kind.SOFT and not self.rules.soft_aces:
            return self._covering(Row(Kind.HARD, row.total))
        if not totals:
            raise Refusal(f"The chart has no {row.kind} rows. Add some, such as '{row.kind} 17'.")
        source = Row(row.kind, min(max(row.total, totals[0]), totals[-1]))
        if source not in self.given:
            above = Row(row.kind, next(total for total in totals if total > row.total))
            raise Refusal(f"Row {self.given[above]}: there is a gap below {row_name(above)}. Add {row_name(row)}.")
        return source
