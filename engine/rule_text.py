"""Rule text, such as `casino decks=2 soft17=hit`: reading it, writing it, and saying it in plain words."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from engine.cards import RANKS
from engine.presets import DEFAULT_STRATEGIES, PRESETS
from engine.refusal import Refusal, listed, quote
from engine.rules import BLACKJACK_PAYS, DOUBLE_ON, LOWEST_RESHUFFLE, Rules, offers_insurance
from engine.totals import ACE

LONGEST_RULE_TEXT = 500
MOST_RANKS_LEFT_OUT = 4

_YES_NO = {"yes": True, "no": False}
CHOICES: dict[str, dict[str, Any]] = {
    "decks": {str(decks): decks for decks in range(1, 17)},
    "soft17": {word: word for word in ("stand", "hit")},
    "blackjack": {word: word for word in (*BLACKJACK_PAYS, "none")},
    "peek": _YES_NO,
    "double": {word: word for word in DOUBLE_ON},
    "das": _YES_NO,
    "hands": {str(hands): hands for hands in range(1, 5)},
    "resplit_aces": _YES_NO,
    "surrender": _YES_NO,
    "insurance": _YES_NO,
    "ace": {word: word for word in ("soft", "11")},
    "dealer_stands": {str(points): points for points in range(15, 19)},
    "ties": {word: word for word in ("push", "dealer")},
    "dealer22": {word: word for word in ("bust", "push")},
}
KEYS = tuple(Rules.__dataclass_fields__)


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    preset, words = _split(text)
    changes: dict[str, Any] = {}
    for word in words:
        key, equals, given = word.partition("=")
        if word in PRESETS:
            raise Refusal(f"Name one preset, and put it first: {quote(word)} comes too late.")
        if not equals and key not in KEYS:
            raise Refusal(f"{quote(word)} is not a preset ({listed(PRESETS)}) or a change such as decks=2.")
        if key not in KEYS:
            raise Refusal(f"There is no rule called {quote(key)}. The rules are {listed(KEYS, 'and')}.")
        value = _read_value(key, given)
        if changes.setdefault(key, value) != value:
            raise Refusal(f"The rule {key} is given twice, with different values.")
    return replace(PRESETS[preset], **changes)


def rule_warnings(text: str) -> list[str]:
    """A sentence for each part of this rule text that is legal but almost surely not meant."""
    left = read_rules(text).reshuffle
    if not left.endswith("%") or not 50 < Decimal(left[:-1]) < 100:
        return []
    return [f"reshuffle={left} reshuffles with {left} of the cards still left. To deal {left}, say penetration={left}."]


def default_strategy(rule_text: str) -> str:
    """The strategy that goes with the preset which this text names."""
    return DEFAULT_STRATEGIES[_split(rule_text)[0]]


@lru_cache(maxsize=256)
def write_rules(rules: Rules) -> str:
    """The one spelling of these rules: the nearest preset, then what differs from it."""
    spellings = (
        [name, *(f"{key}={_write_value(rules, key)}" for key in KEYS if getattr(rules, key) != getattr(preset, key))]
        for name, preset in PRESETS.items()
    )
    nearest = min(spellings, key=len)
    return " ".join(nearest)


@lru_cache(maxsize=256)
def rules_key(rules: Rules) -> str:
    """Rule text for storing and looking up. It names no preset, so neither a new preset nor a new rule changes it."""
    changed = (key for key in sorted(KEYS) if key == "decks" or getattr(rules, key) != getattr(Rules(), key))
    return " ".join(f"{key}={_write_value(rules, key)}" for key in changed)


def describe(rules: Rules) -> list[str]:
    """The rules as short sentences, twists first."""
    return describe_twists(rules) + _describe_dealer(rules) + _describe_moves(rules)


def describe_twists(rules: Rules) -> list[str]:
    ranks = ["10" if rank == "T" else rank for rank in rules.without]
    twists = {
        f"Every {listed(ranks or ['card'], 'and')} is left out of the decks.": rules.without,
        "An ace always counts 11.": not rules.soft_aces,
        f"The dealer draws to {rules.dealer_stands}, not 17.": rules.dealer_stands != 17,
        "The dealer wins ties.": rules.ties == "dealer",
        "A dealer 22 pushes.": rules.dealer22 == "push",
    }
    return [sentence for sentence, applies in twists.items() if applies]


def _describe_dealer(rules: Rules) -> list[str]:
    point = rules.reshuffle_point
    when = "after every round" if point == len(rules.cards) else f"at {point} cards or fewer"
    sentences = [f"{rules.decks} deck{'s' * (rules.decks > 1)}, reshuffled {when}."]
    if rules.soft17 == "hit" and rules.soft_aces and rules.dealer_stands <= 17:
        sentences.append(f"The dealer stands on hard {rules.dealer_stands} and hits soft 17.")
    else:
        sentences.append(f"The dealer stands on every {rules.dealer_stands}.")
    if not rules.has_blackjack:
        return [*sentences, "A two-card 21 is an ordinary 21."]
    peek = "the dealer peeks" if rules.peek else "the dealer does not peek, so a dealer blackjack takes every bet"
    return [*sentences, f"Blackjack pays {rules.blackjack}, and {peek}."]


def _describe_moves(rules: Rules) -> list[str]:
    on = "any two cards" if rules.double == "any" else rules.double.replace("-", " to ")
    after = "" if rules.hands == 1 else ", also after a split" if rules.das else ", but not after a split"
    aces = "" if rules.resplit_aces or rules.hands == 2 else ", aces only once"
    return [
        "No doubling." if rules.double == "none" else f"Double on {on}{after}.",
        "No splitting." if rules.hands == 1 else f"Split to {rules.hands} hands{aces}.",
        "Late surrender." if rules.surrender else "No surrender.",
        "Insurance pays 2:1." if offers_insurance(rules, ACE) else "No insurance.",
    ]


def _split(text: str) -> tuple[str, list[str]]:
    if len(text) > LONGEST_RULE_TEXT:
        raise Refusal(f"Rule text can be at most {LONGEST_RULE_TEXT} characters long.")
    words = re.findall(r"[^\s,]+", re.sub(r"\s*=\s*", "=", text.lower()))
    return (words[0], words[1:]) if words and words[0] in PRESETS else ("casino", words)


def _read_value(key: str, given: str) -> object:
    if key == "reshuffle":
        return _read_reshuffle(given)
    if key == "without":
        return _read_ranks(given)
    choices = CHOICES[key]
    if given not in choices:
        first, *_, last = choices
        expected = f"{first} to {last}" if first.isdigit() else listed(choices)
        raise Refusal(f"The rule {key} can be {expected}, not {quote(given)}.")
    return choices[given]


def _read_reshuffle(given: str) -> str:
    if given == "always":
        return given
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?%", given) and Decimal(given[:-1]) <= 100:
        return f"{Decimal(given[:-1]).normalize():f}%"
    if re.fullmatch(r"[0-9]{1,3}", given) and int(given) >= LOWEST_RESHUFFLE:
        return str(int(given))
    raise Refusal(
        f"The rule reshuffle can be {LOWEST_RESHUFFLE} to 999 cards, a percentage up to 100% or always, "
        f"not {quote(given)}."
    )


def _read_ranks(given: str) -> str:
    if given == "none":
        return ""
    ranks = set(given.upper().replace("10", "T"))
    if not ranks or not ranks <= set(RANKS):
        raise Refusal(f"The rule without takes ranks written together, such as JQK, or none, not {quote(given)}.")
    if len(ranks) > MOST_RANKS_LEFT_OUT:
        raise Refusal(f"At most {MOST_RANKS_LEFT_OUT} ranks can be left out, and {quote(given)} names {len(ranks)}.")
    return "".join(rank for rank in RANKS if rank in ranks)


def _write_value(rules: Rules, key: str) -> str:
    value = getattr(rules, key)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "none")
