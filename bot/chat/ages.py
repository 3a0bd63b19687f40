"""How long ago an interaction was made. After three seconds it has failed on the user's screen."""

from collections import deque
from typing import NamedTuple

TRUSTED_SECONDS = 3600  # a host's clock drifts


class Age(NamedTuple):
    seconds: float
    known: bool  # or else it goes by the host's clock alone


class Ages:
    """The host's clock may be wrong, so an age is measured against the quickest arrival of the last hour."""

    def __init__(self) -> None:
        self._lags: deque[tuple[float, float]] = deque()  # with when each was seen; both grow from front to back

    def of(self, made_at: float, now: float) -> Age:
        while self._lags and now - self._lags[0][1] > TRUSTED_SECONDS:
            self._lags.popleft()
        return Age(now - made_at - (self._lags[0][0] if self._lags else 0), bool(self._lags))

    def learn(self, made_at: float, now: float) -> None:
        """From an interaction that came in time."""
        while self._lags and self._lags[-1][0] >= now - made_at:
            self._lags.pop()
        self._lags.append((now - made_at, now))

    def forget(self) -> None:
        self._lags.clear()
