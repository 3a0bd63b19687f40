"""One round on given cards."""

import click

from bot.casino.amounts import read_chips
from bot.render.post import Post
from bot.render.tables.hands import dealer_line, hand_lines
from bot.render.words import counted, lines
from bot.terminal.options import json_option, rules_option
from bot.terminal.screen import in_chips, show, show_json
from engine import replay as rounds
from engine.cards import codes, read_cards
from engine.chips import signed_chips
from engine.rule_text import read_rules


@click.command()
@rules_option
@click.option("--cards", required=True, help="In dealt order: yours, the upcard, yours, the hole card, then each draw.")
@click.option("--moves", default="", help="H, S, D, P (split), R (surrender), and I or N for insurance.")
@click.option("--bet", default="10", show_default=True, metavar="N")
@json_option
def replay(rules: str, cards: str, moves: str, bet: str, as_json: bool) -> None:
    """Play one round on the cards you give."""
    round = rounds.replay(read_rules(rules), read_cards(cards), rounds.read_moves(moves), read_chips(bet))
    seat = round.seats[0]
    if as_json:
        hands = [{"cards": codes(it.cards), "total": it.total.points, "net": in_chips(it.net)} for it in seat.hands]
        dealer = {"cards": codes(round.dealer), "total": round.dealer_total.points}
        show_json(net=in_chips(seat.net), cards_used=len(round.dealt), hands=hands, dealer=dealer)
    else:
        title = f"Net {signed_chips(seat.net)}, on {counted(len(round.dealt), 'card')}"
        show(Post(title, lines(dealer_line(round), *(f"**Player** {line}" for line in hand_lines(seat, over=True)))))
