"""The description of each kind of challenge."""

from typing import Any

from bot.render.challenges.count import CountDescription
from bot.render.challenges.description import Description
from bot.render.challenges.forecast import ForecastDescription
from bot.render.challenges.golf import GolfDescription

DESCRIPTIONS: dict[str, Description[Any, Any]] = {
    "golf": GolfDescription(),
    "forecast": ForecastDescription(),
    "count": CountDescription(),
}
