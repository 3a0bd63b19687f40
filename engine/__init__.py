"""The game of blackjack: no I/O, no clock, no global randomness.

The four names exported here are Upcard's Python interface. Every other module is internal.
"""

from engine.cards import BlackjackCards, Card
from engine.queue import EmptyQueueError, RandIndexQueue

__all__ = ["BlackjackCards", "Card", "EmptyQueueError", "RandIndexQueue"]
