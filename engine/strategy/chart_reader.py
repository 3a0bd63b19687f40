"""From the lines of a chart file to its chart, with every line read, refused, warned of or plainly a title."""

from engine.moves import Move
from engine.refusal import Refusal, listed, quote
from engine.rules import Rules
from engine.strategy.chart import ROWS, Cell, Chart, Row, row_name
from engine.strategy.chart_notes import as_strategy_text, looks_like_play, read_note
from engine.strategy.labels import LONGEST_LABEL, read_label
from engine.strategy.model import FACES, Kind, face_name
from engine.strategy.sheet import TELLING_CELLS, Line
from engine.strategy.spellings import (
    CODES,
    TICKS,
    YES,
    is_date,
    is_surrender_heading,
    read_cell,
    read_heading,
    read_upcard,
)
from engine.strategy.warnings import TOO_HIGH_TO_HIT

HEADER = ",".join(["hand", *map(face_name, FACES)])
MOST_WARNINGS = 5
LOWEST_WITHOUT_A_PAIR = {Kind.HARD: 5, Kind.SOFT: 13}
SOFT_TOTAL_THAT_STANDS = 18
_BLANKS = ("", "-", ".", "·")


class ChartReader:
    """Goes down a file, keeping the header and the heading that are in force."""

    def __init__(self, lines: list[Line], rules: Rules) -> None:
        self.lines, self.rules = lines, rules
        self.has_ticks = any(cell in TICKS for line in lines for cell in line.cells)
        self.counts_past_21 = any(line.first == "23" for line in lines)  # so that 22 is not a pair
        self.columns: dict[int, int] = {}  # the upcard at each place in a line
        self.heading = Kind.HARD
        self.heading_used = False
        self.in_surrender_table = False
        self.cells: Chart = {}
        self.given: dict[Row, int] = {}  # the number of the line that gave each row
        self.surrenders: set[tuple[Row, int]] = set()
        self.notes: list[tuple[Line, list[Row], Cell]] = []
        self.warnings: list[str] = []

    def read(self) -> tuple[Chart, list[str]]:
        for line in self.lines:
            self._read_line(line)
        if not self.columns:
            raise Refusal(f"The chart has no header. It needs a row of upcards, such as {HEADER}.")
        for note in self.notes:
            self._apply_note(*note)
        chart: Chart = {}
        for row in ROWS:
            source = row if row.kind is Kind.PAIR else self._covering(row)
            chart |= {(row, upcard): self.cells.get((source, upcard), ()) for upcard in FACES}
        chart |= {key: tuple(dict.fromkeys((Move.SURRENDER, *chart[key]))) for key in self.surrenders}
        self._check_outer_rows()
        self._check_high_hits()
        self._check_soft_doubles()
        if more := self.warnings[MOST_WARNINGS + 1 :]:
            self.warnings[MOST_WARNINGS:] = [f"{len(more) + 1} more rows need a look too."]
        return chart, self.warnings

    def _read_line(self, line: Line) -> None:
        if line.is_header or self._is_short_header(line):
            self._read_header(line)
            return
        label_end = min(self.columns, default=1)
        label = " ".join(filter(None, line.cells[:label_end]))
        rows = read_label(label, self.heading) if self.columns else []
        place = f"Row {line.number}, {quote(' '.join(line.typed[:label_end]))}"
        filled = [cell for cell in line.cells[label_end:] if cell]
        # One letter beside one hand is more likely a row that was cut short, or a mark in its column.
        is_short = bool(rows and filled) and len(filled[0]) <= 2 and (len(rows) == 1 or self.in_surrender_table)
        note = None if is_short or line.holds_moves else read_note(line.text, self.heading)
        if label == "22" and self.counts_past_21 and Row(Kind.HARD, 21) in self.given and "p" not in filled:
            self.counts_past_21 = False
        elif note and not (rows and self.in_surrender_table):
            self.notes.append((line, *note))
        elif rows:
            self._read_row(line, [row for row in rows if row in ROWS], place)
        elif line.is_key:
            return
        elif line.holds_moves or self._is_meant_as_a_row(label, filled):
            raise Refusal(f"{place}: {self._why_no_hand(label)}")
        elif as_strategy_text(line.text) == line.text:
            raise Refusal(
                f"{_place(line)}: this is strategy text, and a file holds either that or a chart. Take one out."
            )
        elif not self._read_heading(line.first) and looks_like_play(line.text, bool(self.columns)):
            self.warnings.append(f"{_place(line)} was not read. To play it, give each hand a row of ten moves.")

    def _read_heading(self, text: str) -> bool:
        heading = read_heading(text)
        if not heading and not is_surrender_heading(text):
            return False
        self.in_surrender_table = not heading
        self.heading, self.heading_used = heading or Kind.HARD, False
        return not looks_like_play(text.split(maxsplit=1)[-1], False) and not any(map(str.isdigit, text))

    def _is_short_header(self, line: Line) -> bool:
        """A surrender table may have only the upcards that it needs."""
        corner, *upcards = line.cells
        is_announced = is_surrender_heading(corner) or (self.in_surrender_table and not read_label(corner, Kind.HARD))
        return is_announced and any(upcards) and all(read_upcard(cell) for cell in upcards if cell != "hand" and cell)

    def _read_header(self, line: Line) -> None:
        if self.heading_used:
            self.heading, self.heading_used, self.in_surrender_table = Kind.HARD, False, False
        self._read_heading(line.first)
        faces = [read_upcard(cell) for cell in line.cells]
        cornerless = faces[0] is not None and faces[0] not in faces[1:]
        self.columns = {place: face for place, face in enumerate(faces, cornerless) if face and place}
        if not self.in_surrender_table:
            self._check_columns(line)

    def _check_columns(self, line: Line) -> None:
        if missing := [face_name(face) for face in FACES if face not in self.columns.values()]:
            raise Refusal(f"Row {line.number}: the header has no column for {listed(missing)}.")

    def _is_meant_as_a_row(self, label: str, filled: list[str]) -> bool:
        """Whether skipping this line as a note could lose a hand's moves."""
        if not self.columns or not filled or not label or len(label) > LONGEST_LABEL:
            return False
        is_marked = sum(len(cell) <= 2 and cell not in (*_BLANKS, "--", ":-", "-:") for cell in filled) >= TELLING_CELLS
        has_a_move = any(read_cell(cell) is not None for cell in filled) and " " not in label.replace(" ", "", 2)
        return is_date(label) or has_a_move or (is_marked and len(filled) >= len(FACES) > len(set(filled)) * 2)

    def _why_no_hand(self, label: str) -> str:
        if not self.columns:
            return f"there is no header above it. Add a row of upcards, such as {HEADER}."
        if len(label) <= LONGEST_LABEL and is_date(label):
            return "a spreadsheet has turned this label into a date. Write it as 'hard 5-8' or 'pair 8'."
        if self.heading is Kind.PAIR or label.startswith("pair"):
            return "expected a pair, named by its card and not its total, such as 'pair 8' or '8,8'."
        under = "" if self.heading is Kind.HARD else f" It is under a {self.heading} heading."
        return f"expected a hand, such as 'hard 16', 'soft 18' or 'pair 8'.{under}"

    def _read_row(self, line: Line, rows: list[Row], place: str) -> None:
        self.heading_used = True
        if not rows:
            return
        beyond = max(self.columns) + 1
        if beyond < len(line.cells) and read_cell(line.cells[beyond]) is not None:
            raise Refusal(f"{place}: there are more moves than the header has upcards.")
        if len([cell for cell in line.cells[beyond:] if read_cell(cell)]) >= TELLING_CELLS:
            raise Refusal(f"{place}: the table beside this one has no header of its own. Put it under this one.")
        if self.in_surrender_table and self._read_surrenders(line, rows):
            return
        self.in_surrender_table = False
        self._check_columns(line)
        for row in rows:
            cells: dict[int, Cell] = {}
            for column, upcard in self.columns.items():
                cell = self._read_cell(line, column, row.kind, f"{place}, against {face_name(upcard)}")
                if cells.setdefault(upcard, cell) != cell:
                    raise Refusal(f"{place}: the columns that mean {face_name(upcard)} disagree.")
            if row in self.given:
                raise Refusal(f"{place}: {row_name(row)} is given twice, here and in row {self.given[row]}.")
            self.given[row] = line.number
            self.cells |= {(row, upcard): cell for upcard, cell in cells.items()}

    def _read_surrenders(self, line: Line, rows: list[Row]) -> bool:
        """Take a row that only says where to surrender, unless it is an ordinary row under such a title."""
        marks = [(upcard, line.cells[column]) for column, upcard in self.columns.items() if column < len(line.cells)]
        yes = {mark for _, mark in marks if mark in YES or Move.SURRENDER in (read_cell(mark) or ())}
        others = {mark for _, mark in marks} - yes - {*_BLANKS, "x" * self.has_ticks}
        repeats = all(row in self.given for row in rows)
        if not all(read_cell(mark) == () or (repeats and read_cell(mark)) for mark in others):
            return False
        self.surrenders |= {(row, upcard) for row in rows for upcard, mark in marks if mark in yes}
        return True

    def _read_cell(self, line: Line, column: int, kind: Kind, place: str) -> Cell:
        text = line.cells[column] if column < len(line.cells) else ""
        is_in_place = column < len(line.cells)
        if kind is Kind.PAIR and is_in_place and (text == "-" or (self.has_ticks and text in (*_BLANKS, "x"))):
            return ()
        if not text:
            raise Refusal(f"{place}: the move is missing.")
        cell, typed = read_cell(text, self.rules.das), quote(line.typed[column])
        if cell is None:
            raise Refusal(f"{place}: {typed} is not a move. Expected {listed(CODES.values())}.")
        if kind is not Kind.PAIR and (not cell or Move.SPLIT in (read_cell(text) or ())):
            raise Refusal(f"{place}: {typed} is about splitting, so it belongs in a pair's row, such as 'pair 8'.")
        return _completed(cell, kind)

    def _apply_note(self, line: Line, rows: list[Row], cell: Cell) -> None:
        """A note fills the rows that the grid lacks. Where they differ, the grid is played."""
        differing = []
        for row in (row for row in rows if row in ROWS):
            if row not in self.given:
                self.given[row] = line.number
                self.cells |= {(row, upcard): _completed(cell, row.kind) for upcard in FACES}
            elif not all(_agrees(cell, self.cells[row, upcard]) for upcard in FACES):
                differing.append(row)
        if differing:
            row = differing[0]
            self.warnings.append(
                f"{_place(line)} differs from {row_name(row)} in row {self.given[row]}, which is played."
            )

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

    def _check_outer_rows(self) -> None:
        """The first and last rows cover the totals beyond them, which is meant only if they just hit or stand."""
        for kind, lowest in LOWEST_WITHOUT_A_PAIR.items():
            for beyond, usual in ((Row(kind, lowest), Move.HIT), (Row(kind, 20), Move.STAND)):
                row = self._covering(beyond)
                if row.total != beyond.total and any(self.cells[row, upcard] != (usual,) for upcard in FACES):
                    side, total = ("lower", row.total - 1) if usual is Move.HIT else ("higher", row.total + 1)
                    self.warnings.append(
                        f"The chart has no row for {kind} {total} or {side}, so those play as {row_name(row)} does."
                        f" To {usual} instead, add the line '{kind} {total} or {side}: {usual}'."
                    )

    def _check_high_hits(self) -> None:
        """Under a twist that takes cards out or makes the dealer draw further, these hits can be right."""
        for row in (Row(Kind.HARD, total) for total in TOO_HIGH_TO_HIT if total > self.rules.dealer_stands):
            hits = row in self.given and any(Move.HIT in self.cells[row, upcard] for upcard in FACES)
            if hits and not self.rules.without:
                self.warnings.append(f"Row {self.given[row]} hits {row_name(row)}, which usually busts.")
                return

    def _check_soft_doubles(self) -> None:
        """Charts that have no code for `Ds` write `D` for it."""
        if any(cell in ("dh", "d/h") for line in self.lines for cell in line.cells):
            return
        for row, number in self.given.items():
            cells = {self.cells[row, upcard] for upcard in FACES}
            is_high = row.kind is Kind.SOFT and row.total >= SOFT_TOTAL_THAT_STANDS
            if is_high and (Move.DOUBLE, Move.HIT) in cells and (Move.DOUBLE, Move.STAND) not in cells:
                self.warnings.append(
                    f"Row {number}: D on {row_name(row)} hits when it cannot double. Write Ds to stand instead."
                )


def _place(line: Line) -> str:
    return f"Row {line.number}, {quote(' '.join(filter(None, line.typed)))}"


def _completed(cell: Cell, kind: Kind) -> Cell:
    return cell if kind is Kind.PAIR or cell[-1] in (Move.HIT, Move.STAND) else (*cell, Move.HIT)


def _agrees(noted: Cell, cell: Cell) -> bool:
    return noted[0] in (*cell[:1], *cell[1:2] * (Move.SURRENDER in cell)) if noted else Move.SPLIT not in cell
