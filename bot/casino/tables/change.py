"""One change to a room: who is seated, when cards come, and where chips go. It touches nothing outside itself."""

from dataclasses import replace
from random import Random

from bot.casino.amounts import read_bet
from bot.casino.tables.proofs import fingerprint, write_proof
from bot.store.pricing import Decision
from bot.store.rounds import Finished
from bot.store.tables import Notice, TableSettings, TableState
from bot.store.wallets import Wallet
from engine.chips import CHIP, chips
from engine.events import Settled, Shuffled, Staked, Voided
from engine.illegal import NO_ROUND, NOT_SEATED
from engine.moves import Action, Deal, Move, Play
from engine.play import step
from engine.refusal import Refusal
from engine.rules import SEATS, Rules
from engine.table import new_table
from engine.view import RoundView, view

STARTING_CHIPS = 1000 * CHIP
BROKE_BELOW = 10 * CHIP
BETTING_SECONDS = 15
GONE_SECONDS = 120


class Stale(Refusal):
    """A button was pressed on a table that has since moved on."""


def open_room(rules: Rules, settings: TableSettings, rng: Random) -> TableState:
    table = new_table(rules, rng)
    proof = write_proof(table.shoe, rng)
    return TableState(table, proof, settings=settings, notices=[Notice("new shoe", fingerprint=fingerprint(proof))])


def is_ranked(rules: Rules) -> bool:
    """Whether rounds count on the boards that a generous table could otherwise win."""
    return not rules.twists and rules.blackjack != "2:1"


class TableChange:
    def __init__(self, room: TableState, wallets: dict[int, Wallet], now: float, rng: Random) -> None:
        self.room, self.wallets, self.now, self.rng = room, wallets, now, rng
        self.finished: list[Finished] = []
        self._notices: list[Notice] = []
        self._stage = room.table.number, room.table.round is None

    def close(self) -> None:
        """Put up the new notices. Old ones last until a deal or a result, and a first shoe's through its first deal."""
        room = self.room
        outdated = self._stage not in ((room.table.number, room.table.round is None), (0, True))
        shoe_changed = any(notice.fingerprint for notice in self._notices)
        room.notices = [it for it in room.notices if not outdated and not (it.fingerprint and shoe_changed)]
        room.notices += [notice for notice in self._notices if notice not in room.notices]
        room.revision += 1

    def bet(self, player: int, name: str, text: str | None) -> None:
        room, wallet = self.room, self._welcome(player, name)
        earlier = room.waiting.get(player, 0)
        balance, limits = wallet.balance + earlier, room.next_settings or room.settings
        bet = _usual_bet(wallet, limits) if text is None else read_bet(text, balance, limits.min_bet, limits.max_bet)
        if bet == 0 == earlier:
            raise Refusal("You have no waiting bet to withdraw.")
        if not earlier and len(room.waiting) == SEATS:
            raise Refusal(f"All {SEATS} seats are taken for the next round, so wait for one or use another channel.")
        if bet > balance:
            raise Refusal(f"You have {chips(balance)} chips, so you can't bet {chips(bet)}.")
        if not room.waiting:
            room.first_bet_at = self.now
        if bet:
            room.waiting[player] = wallet.last_bet = bet
        else:
            del room.waiting[player]
            room.expected = [other for other in room.expected if other != player]
        wallet.move("stake" if bet >= earlier else "refund", balance=earlier - bet, held=bet - earlier)
        self.deal_when_ready()

    def bet_again(self, player: int, name: str, after_round: int) -> None:
        if after_round != self.room.table.number or self.room.table.round:
            raise Stale("The next round has already been dealt, so look at the table again.")
        if player in self.room.waiting:
            raise Stale("Your bet is already in.")
        self.bet(player, name, None)

    def move(self, player: int, move: Move) -> None:
        self._decide(player, move)
        self.deal_when_ready()

    def check_fresh(self, player: int, number: int, decisions: tuple[int, ...]) -> None:
        """Refuse a press from a button that was drawn before the presser's last move. Other seats do not matter."""
        round = self.room.table.round
        if round is None or number != self.room.table.number:
            raise Stale("That round is over, so nothing changed.")
        for seat, decision in zip(round.seats, decisions, strict=False):
            if seat.player == player and len(seat.moves) != decision:
                raise Stale("Your hand changed before that press arrived, so look at the table again.")

    def ask_for_hint(self, player: int) -> None:
        """The decision in front of this player will no longer count towards their accuracy."""
        if not self.room.settings.hints:
            raise Refusal("Hints are turned off at this table.")
        seen = view(self.room.table)
        seat = seen.round.seat(player) if seen.round else None
        if seat is None or not seat.legal:
            raise Refusal("You have no move to make just now." if seat else NOT_SEATED if seen.round else NO_ROUND)
        if player not in self.room.hinted:
            self.room.hinted.append(player)

    def time_up(self) -> None:
        """Decline insurance and stand for whoever kept the table waiting, or deal without those who have not bet."""
        round = view(self.room.table).round
        idle = [seat.player for seat in round.seats if seat.legal] if round else []
        self.room.expected = [player for player in self.room.expected if round and player not in idle]
        self._notices += [Notice("timeout", player) for player in idle]
        while (round := view(self.room.table).round) and (
            seat := next((seat for seat in round.seats if seat.legal and seat.player in idle), None)
        ):
            self._decide(seat.player, Move.DECLINE if round.insuring else Move.STAND, timed_out=True)
        self.deal_when_ready()

    def restart_clock(self) -> None:
        if self.room.table.round:
            self._start_clock()
        else:
            self.room.first_bet_at = self.room.settled_at = self.now
            self.deal_when_ready()

    def change(self, rules: Rules | None = None, settings: TableSettings | None = None) -> None:
        """Changes wait for the round in progress to end."""
        self.room.next_rules = rules or self.room.next_rules
        self.room.next_settings = settings or self.room.next_settings
        if self.room.table.round is None:
            self._apply_changes()

    def deal_when_ready(self) -> None:
        room = self.room
        if room.table.round:
            return
        due = min(max(room.first_bet_at, room.settled_at) + BETTING_SECONDS, room.settled_at + GONE_SECONDS)
        room.deadline = due if room.waiting else None
        everyone_is_in = len(room.waiting) == SEATS or room.waiting.keys() >= set(room.expected)
        if room.waiting and (everyone_is_in or self.now >= due):
            bets, room.waiting = room.waiting, {}
            room.expected = list(bets)
            room.previous, room.shown = room.shown or room.previous, None
            self._step(Deal(bets))

    def _decide(self, player: int, move: Move, *, timed_out: bool = False) -> None:
        room, seen = self.room, view(self.room.table)
        # Any other move is the engine's to refuse.
        if seen.round and (seat := seen.round.seat(player)) and move in seat.legal:
            affordable = seat.affordable(self.wallets[player].balance)
            if move not in affordable:
                balance = chips(self.wallets[player].balance)
                raise Refusal(f"You have {balance} chips, so you can't {move} a bet of {chips(seat.bet)}.")
            hand, upcard = tuple(card.value for card in seat.playing.cards), seen.round.dealer[0].value
            room.decisions.setdefault(player, []).append(
                Decision(move, affordable, hand, len(seat.hands), upcard, seen.unseen, player in room.hinted, timed_out)
            )
            room.hinted = [other for other in room.hinted if other != player]
        self._step(Play(player, move))

    def _step(self, action: Action) -> None:
        room = self.room
        room.table, events = step(room.table, action, self.rng)
        for event in events:
            match event:
                case Staked(player, amount):
                    self.wallets[player].move("stake", balance=-amount, held=amount)
                case Settled(round):
                    self._pay(round)
                case Voided(stakes):
                    for player, stake in stakes.items():
                        self.wallets[player].move("refund", balance=stake, held=-stake)
                    self._notices.append(Notice("void"))
                case Shuffled(order, mid_round):
                    self._retire_shoe(write_proof(order, self.rng), Notice("dry shoe" if mid_round else "reshuffle"))
        if room.table.round:
            self._start_clock()
            return
        room.decisions, room.hinted, room.settled_at, room.deadline = {}, [], self.now, None
        self._apply_changes()

    def _pay(self, round: RoundView) -> None:
        for seat in round.seats:
            wallet = self.wallets[seat.player]
            wallet.move("result", balance=seat.staked + seat.net, held=-seat.staked)
            wallet.played += 1
            wallet.net += seat.net
            self._top_up(seat.player)
        rules = self.room.table.rules
        careers = {player: (wallet.played, wallet.net) for player, wallet in self.wallets.items()}
        self.finished.append(Finished(round, rules, is_ranked(rules), self.room.decisions, careers))
        self.room.shown = round

    def _welcome(self, player: int, name: str) -> Wallet:
        wallet = self.wallets.setdefault(player, Wallet(name))
        wallet.name = name
        if not wallet.entries:
            wallet.move("welcome", balance=STARTING_CHIPS)
        self._top_up(player)
        return wallet

    def _top_up(self, player: int) -> None:
        wallet = self.wallets[player]
        if wallet.balance < BROKE_BELOW and not wallet.held:
            wallet.move("top-up", balance=STARTING_CHIPS - wallet.balance)
            self._notices.append(Notice("top-up", player))

    def _apply_changes(self) -> None:
        """Between rounds: new rules and settings begin, and retired shoes can be shown."""
        room = self.room
        if room.next_rules:
            room.table = new_table(room.next_rules, self.rng, room.table.number)
            self._retire_shoe(write_proof(room.table.shoe, self.rng), Notice("new shoe"))
        room.settings, room.next_settings, room.next_rules = room.next_settings or room.settings, None, None
        room.released, room.sealed = room.sealed or room.released, []

    def _retire_shoe(self, next_proof: str, notice: Notice) -> None:
        room = self.room
        room.sealed.append(room.proof)
        room.proof = next_proof
        self._notices.append(replace(notice, fingerprint=fingerprint(next_proof)))

    def _start_clock(self) -> None:
        timer = self.room.settings.timer
        self.room.deadline = self.now + timer if timer else None


def _usual_bet(wallet: Wallet, limits: TableSettings) -> int:
    fits = limits.min_bet * CHIP <= wallet.last_bet <= limits.max_bet * CHIP
    return wallet.last_bet if fits else limits.min_bet * CHIP
