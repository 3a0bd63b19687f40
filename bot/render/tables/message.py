"""The table's message. Its text is complete without the picture."""

from collections.abc import Iterable
from dataclasses import replace

from bot.casino.tables.change import STARTING_CHIPS
from bot.casino.tables.scene import Scene
from bot.render.post import Button, Field, Picture, Post, Tone
from bot.render.presses import AskHint, DealAgain, MakeMove
from bot.render.safe import bold, unmarked
from bot.render.tables.hands import dealer_line, hand_lines
from bot.render.words import counted, lines, moment, move_name, paragraphs
from engine.chips import chips, signed_chips
from engine.moves import Move
from engine.refusal import listed
from engine.rule_text import describe_twists, write_rules
from engine.rules import Rules, offered_moves
from engine.view import RoundView, SeatView

_INSURANCE = (Move.INSURE, Move.DECLINE)
_SHOE_NEWS = {
    "new shoe": "A new shoe has been shuffled.",
    "reshuffle": "Reshuffle: the discards are back in the shoe.",
    "dry shoe": "Reshuffle: the shoe ran out in mid-round, so the discards make a new one.",
}


def table_post(scene: Scene) -> Post:
    words = table_in_words(scene)
    fields = [*words.fields, *_next_round(scene)]
    # A round that ended on the deal must not hide the result before it, which may be as yet unseen.
    if scene.previous and (scene.live or not _was_played(scene.view.round)):
        fields.append(Field("Last round", _in_brief(scene, scene.previous)))
    return replace(
        words,
        text=paragraphs(words.text, _prompt(scene)),
        fields=fields,
        pictures=[_picture(scene)] if scene.settings.pictures else [],
        buttons=_buttons(scene),
    )


def table_in_words(scene: Scene) -> Post:
    """What a table says in Discord and in a terminal alike."""
    view, limits = scene.view, scene.next_settings or scene.settings
    news = lines(*_news(scene))
    return Post(
        title=f"Round {view.round.number:,}" if view.round else "Blackjack",
        text=paragraphs(" ".join(describe_twists(view.rules)), _felt(scene)),
        fields=[Field("News", news)] if news else [],
        footer=lines(
            f"{counted(view.cards_left, 'card')} in the shoe · {len(view.discards):,} in the discard pile",
            f"{_gist(view.rules)} · bets {limits.min_bet:,} to {limits.max_bet:,}",
        ),
        tone=Tone.FELT if scene.live else Tone.GOLD,
    )


def _was_played(round: RoundView | None) -> bool:
    return round is None or any(seat.moves for seat in round.seats)


def _felt(scene: Scene) -> str:
    round = scene.view.round
    if round is None:
        return ""
    seats = (lines(_seat_heading(scene, seat, round), *hand_lines(seat, over=round.over)) for seat in round.seats)
    return paragraphs(dealer_line(round), *seats)


def _seat_heading(scene: Scene, seat: SeatView, round: RoundView) -> str:
    parts = [_name(scene, seat.player), f"bet {chips(seat.bet)}", f"{chips(scene.balances[seat.player])} chips"]
    if round.over and (len(seat.hands) > 1 or seat.insurance):
        parts.insert(2, f"net {signed_chips(seat.net)}")
    if round.insuring and seat.legal:
        parts.append("insurance?")
    return " · ".join(parts)


def _prompt(scene: Scene) -> str:
    round, when = scene.live, moment(scene.deadline) if scene.deadline else None
    if round is None:
        return "" if scene.waiting else "**Deal again** repeats your bet, and `/blackjack` places a new one."
    if round.insuring:
        return lines("Insurance costs half your bet and pays 2:1.", when and f"It is declined for you {when}.")
    return f"Unfinished hands stand {when}." if when else ""


def _next_round(scene: Scene) -> list[Field]:
    bets = [f"{_name(scene, player)} bets {chips(bet)}" for player, bet in scene.waiting.items()]
    if bets and scene.deadline and not scene.live:
        bets.append(f"Cards come {moment(scene.deadline)}, or sooner if {_names(scene, scene.awaited)} can bet.")
    if scene.next_rules:
        bets.append(f"The rules change to `{write_rules(scene.next_rules)}`, with a new shoe.")
    return [Field("Next round", lines(*bets))] if bets else []


def _in_brief(scene: Scene, round: RoundView) -> str:
    dealer = "blackjack" if round.dealer_blackjack else "bust" if round.dealer_total.bust else round.dealer_total.points
    results = (f"{_name(scene, seat.player)} {signed_chips(seat.net) if seat.net else 'push'}" for seat in round.seats)
    return " · ".join([f"Dealer {dealer}", *results])


def _news(scene: Scene) -> Iterable[str]:
    def those(kind: str) -> list[int]:
        return [notice.player for notice in scene.notices if notice.kind == kind and notice.player is not None]

    if idle := those("timeout"):
        yield f"Time ran out for {_names(scene, idle)}."
    if broke := those("top-up"):
        yield f"The house topped {_names(scene, broke)} back up to {chips(STARTING_CHIPS)}."
    for notice in scene.notices:
        if notice.kind == "void":
            yield "The cards ran out, so that round is void and every stake has gone back."
        elif notice.fingerprint:
            yield lines(_SHOE_NEWS[notice.kind], f"Fingerprint `{notice.fingerprint}`")


def _gist(rules: Rules) -> str:
    dealer = "hits soft 17" if rules.soft17 == "hit" else f"stands on {rules.dealer_stands}"
    blackjack = f"blackjack pays {rules.blackjack}" if rules.has_blackjack else "no blackjack"
    return f"{write_rules(rules)}: {counted(rules.decks, 'deck')}, {blackjack}, dealer {dealer}"


def _buttons(scene: Scene) -> list[list[Button]]:
    """Every button has a fixed place, so that a second tap never lands on something else."""
    seats = scene.live.seats if scene.live else ()
    usable = {move for seat in seats for move in seat.legal}
    decisions = tuple(seat.decision for seat in seats)
    moves = {
        move: Button(
            move_name(move),
            MakeMove(move, scene.number, decisions),
            "primary" if move in usable else "secondary",
            enabled=move in usable,
        )
        for move in offered_moves(scene.view.rules)
    }
    others = [Button("Deal again", DealAgain(scene.number), "secondary" if seats else "success", enabled=not seats)]
    if scene.settings.hints:
        others.append(Button("Hint", AskHint(), enabled=bool(usable)))
    # Three short rows fit a phone without wrapping.
    playing = [button for move, button in moves.items() if move not in _INSURANCE]
    return [row for row in (playing, [moves[move] for move in _INSURANCE if move in moves], others) if row]


def _picture(scene: Scene) -> Picture:
    def draw() -> bytes:
        from bot.render.pictures.table import draw_table

        return draw_table(scene.view, scene.names)

    said = ". ".join(line.removeprefix("▸ ") for line in unmarked(_felt(scene)).splitlines() if line)
    return Picture("table.png", draw, f"A blackjack table. {said or 'No cards are out'}.")


def _name(scene: Scene, player: int) -> str:
    return bold(scene.names[player])


def _names(scene: Scene, players: list[int]) -> str:
    return listed([_name(scene, player) for player in players] or ["everyone"], "and")
