"""The kinds of challenge, in the order that they are offered."""

from bot.casino.challenges.count import Count
from bot.casino.challenges.forecast import Forecast
from bot.casino.challenges.golf import Golf
from bot.casino.challenges.task import Task
from bot.store.challenges import register_kinds

KINDS: dict[str, type[Task]] = {task.kind(): task for task in (Golf, Forecast, Count)}
DEFAULT_KIND = next(iter(KINDS))
DEFAULT_MAX_RULES = {kind: task.default_max_rules for kind, task in KINDS.items() if task.default_max_rules}

register_kinds(KINDS)
