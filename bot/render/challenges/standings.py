"""A challenge's standings."""

from dataclasses import replace

from bot.render.challenges.description import PLACES_SHOWN, challenge_title
from bot.render.challenges.kinds import DESCRIPTIONS
from bot.render.post import Post, Tone
from bot.render.words import paragraphs, rules_name
from bot.store.challenges import Challenge, Entry
from engine.rule_text import describe_twists


def standings_post(challenge: Challenge, entries: list[Entry]) -> Post:
    task, result = challenge.task, challenge.result
    assert result is not None
    post = DESCRIPTIONS[task.kind()].standings(challenge, task, result, entries)
    others = len(entries) - PLACES_SHOWN
    return replace(
        post,
        title=f"{challenge_title(challenge)} standings",
        text=paragraphs(
            " ".join([f"Under {rules_name(task.rules)}.", *describe_twists(task.rules)]),
            post.text,
            "Nobody entered." if not entries else f"The file has {others:,} more." if others > 0 else "",
        ),
        tone=Tone.GOLD,
    )
