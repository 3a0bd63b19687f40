"""Checkable shoes: a shoe's order is written down when it is shuffled, and only the hash is shown until it retires."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from random import Random, SystemRandom

from engine.cards import Card, codes

NONCE_BITS = 256
BYTES_AT_ONCE = 2048


def write_proof(order: Iterable[Card], rng: Random) -> str:
    return f"Upcard shoe, top card first\nnonce {rng.getrandbits(NONCE_BITS):064x}\n{codes(order)}\n"


def fingerprint(proof: str) -> str:
    return sha256(proof.encode()).hexdigest()


class SecretRandom(SystemRandom):
    """The system's secure randomness, fetched in blocks: a system call for each card would keep giving up the GIL."""

    _unused = b""

    def getrandbits(self, bits: int, /) -> int:
        size = (bits + 7) // 8
        if len(self._unused) < size:
            self._unused = secrets.token_bytes(max(size, BYTES_AT_ONCE))
        taken, self._unused = self._unused[:size], self._unused[size:]
        return int.from_bytes(taken) >> (8 * size - bits)
