"""How charts spell their upcards, hands and moves. Everything here reads text that has been through `plain`."""

import re

from engine.moves import Move
from engine.strategy.chart import Cell, Row
from engine.strategy.model import ACE_FACE, FACES, Kind
from engine.totals import BEST

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER
OTHERWISE = ">"
CODES: dict[Cell, str] = {
    (HIT,): "H",
    (STAND,): "S",
    (DOUBLE, HIT): "D",
    (DOUBLE, STAND): "Ds",
    (SPLIT,): "P",
    (SURRENDER, HIT): "Rh",
    (SURRENDER, STAND): "Rs",
    (SURRENDER, SPLIT): "Rp",
}
LOWEST_TOTAL = {Kind.HARD: 2, Kind.SOFT: 12}

_SPELLINGS: dict[Cell, str] = {
    (HIT,): "h hit",
    (STAND,): "s stand",
    (DOUBLE, HIT): "d dh d/h double double/hit",
    (DOUBLE, STAND): "ds d/s double/stand",
    (SPLIT,): "p sp y yes split",
    (): "n no",
    (SURRENDER, HIT): "r rh r/h sr su sur surrender surrender/hit",
    (SURRENDER, STAND): "rs r/s surrender/stand",
    (SURRENDER, SPLIT): "rp r/p surrender/split",
}
_CELLS = {word: cell for cell, words in _SPELLINGS.items() for word in words.split()} | {
    "double down": (DOUBLE, HIT),
    "don't split": (),
}
# These split if doubling after it is allowed, and otherwise do this.
_WITHOUT_DAS: dict[str, Cell] = {"ph": (HIT,), "ps": (STAND,), "pd": (DOUBLE, HIT), "y/n": ()}
_MOVES = {word: move for move in (HIT, STAND, DOUBLE, SPLIT, SURRENDER) for word in (move.value, move.letter.lower())}
_CARDS = (
    {str(face): face for face in FACES}
    | dict.fromkeys(("a", "ace", "1"), ACE_FACE)
    | dict.fromkeys(("t", "ten", "j", "jack", "q", "queen", "k", "king"), 10)
)
_KINDS = {"h": Kind.HARD, "s": Kind.SOFT, "p": Kind.PAIR}
_CARD = r"(10|[2-9atjqk]|ace)"
_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d+\.?[-/ ]?{_MONTH}([-/, ]+\d+)?|{_MONTH}[-/ ]\d+([-/, ]+\d+)?|\d+/\d+|\d+[-/.]\d+[-/.]\d+([ t].*)?|[34]\d{{4}}"
)
_PLAIN_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "≥": ">=", "≤": "<=", "’": "'", "\ufeff": ""})


def plain(text: str) -> str:
    """Text without what makes no difference: letter case, stray spaces and typographic signs."""
    return " ".join(text.lower().translate(_PLAIN_SIGNS).split())


def read_upcard(text: str) -> int | None:
    return _CARDS.get(text)


def read_cell(text: str, das: bool = True) -> Cell | None:
    if text in _CELLS:
        return _CELLS[text]
    if text in _WITHOUT_DAS:
        return (SPLIT,) if das else _WITHOUT_DAS[text]
    words = re.split(rf" ?{OTHERWISE} ?|,? (?:or|else|otherwise) ", text)
    return tuple(dict.fromkeys(_MOVES[word] for word in words)) if all(word in _MOVES for word in words) else None


def write_cell(cell: Cell) -> str:
    """The usual code, or where there is none, the moves in the order they are tried: `R>D>H`."""
    return CODES.get(cell) or OTHERWISE.join(move.letter for move in cell)


def read_heading(text: str) -> Kind | None:
    """The kind of hand that a line such as "Soft totals" announces. "Soft 17: dealer hits" announces none."""
    found = re.match(r"\W*(?:your |player'?s? )?(hard|soft|pair|split)(?:s|ting)?\b(?! ?\d)(.*)", text)
    if not found or (found[1] in ("hard", "soft") and re.search("hard|soft|pair", found[2])):
        return None
    is_a_sentence = len(re.split(r"[(:]| - ", found[2])[0].split()) > 3
    return None if is_a_sentence else Kind.PAIR if found[1] == "split" else Kind(found[1])


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def read_label(text: str, heading: Kind) -> list[Row]:
    """The rows that a label names, which is none if it is no label. A bare number is of the heading's kind."""
    text = re.sub(r" ?([-,+]) ?", r"\1", text)
    if row := _read_hand(text, heading):
        return [row]
    if (found := re.fullmatch(r"(.+?)(?:\+| (?:or|and|&) (?:more|up|higher|above|over))|>= ?(.+)", text)) and (
        row := _read_hand(found[1] or found[2], heading)
    ):
        return _rows(row.kind, row.total, ACE_FACE if row.kind is Kind.PAIR else BEST)
    if (found := re.fullmatch(r"(.+?)(?:-| (?:or|and|&) (?:less|lower|below|under))|<= ?(.+)", text)) and (
        row := _read_hand(found[1] or found[2], heading)
    ):
        return _rows(row.kind, LOWEST_TOTAL.get(row.kind, FACES.start), row.total)
    if (found := re.fullmatch(r"(.+?)(?:-| to )(.+)", text)) and (row := _read_hand(found[1], heading)):
        last = _read_hand(found[2], row.kind)
        return _rows(row.kind, row.total, last.total) if last and last.kind is row.kind else []
    return []


def _rows(kind: Kind, low: int, high: int) -> list[Row]:
    return [Row(kind, total) for total in range(low, high + 1)]


def _read_hand(text: str, heading: Kind) -> Row | None:
    found = re.fullmatch(r"(?:(h(?:ard)?|s(?:oft)?|p(?:airs?(?: of)?)?)[ _]?)?(.+)", text)
    if not found:
        return None
    named, hand = _KINDS[found[1][0]] if found[1] else None, found[2]
    if row := _read_two_cards(hand):
        return row if named in (None, row.kind) else None
    kind = named or heading
    if kind is Kind.PAIR or hand.endswith("s"):
        face = _CARDS.get(hand.removesuffix("s").removesuffix("'"))
        return Row(Kind.PAIR, face) if face and named in (None, Kind.PAIR) else None
    return (
        Row(kind, int(hand)) if re.fullmatch("[0-9]{1,2}", hand) and LOWEST_TOTAL[kind] <= int(hand) <= BEST else None
    )


def _read_two_cards(text: str) -> Row | None:
    """A pair or a soft hand. Any other two cards, such as `5-8`, are left to be read as a range."""
    found = re.fullmatch(rf"{_CARD}[-, ]?{_CARD}", text)
    if not found:
        return None
    low, high = sorted((_CARDS[found[1]], _CARDS[found[2]]))
    return Row(Kind.PAIR, low) if low == high else Row(Kind.SOFT, high + low) if high == ACE_FACE else None
