"""Trying an entry in private."""

from dataclasses import replace

from bot.render.challenges.entering import entry_form
from bot.render.lab.simulation import result_post
from bot.render.lab.strategies import rule_listing
from bot.render.post import Button, Field, Form, Post
from bot.render.presses import AskToTry, EnterTrial, SendTrial
from bot.render.words import counted, lines, paragraphs
from bot.store.challenges import Challenge, Entry
from engine.lab.experiment import Findings
from engine.simulation.prospects import can_tell, interval
from engine.strategy.text import read_strategy


def trial_form(challenge: Challenge, typed: str | None, entered: Entry | None) -> Form:
    form = entry_form(challenge, entered)
    title = f"Try it for challenge {challenge.number}"
    return replace(form, title=title, press=SendTrial(challenge.number), text=typed or form.text)


def trial_post(challenge: Challenge, request: int, entry: str, findings: Findings, left: int | None) -> Post:
    post, tally = result_post(findings, None), findings.run.tally
    score = ""
    if findings.run.strategy.counts and can_tell(tally) and tally.ev > 0:
        low, high = interval(tally, lambda it: it.score)
        score = f"**Its SCORE is {low:,.1f} to {high:,.1f}**, and the highest wins."
    remaining = "" if left is None else f"You have {left or 'no'} {'try' if left == 1 else 'tries'} left."
    row = [Button("Enter", EnterTrial(challenge.number, request), "success")]
    if left != 0:
        row.append(Button("Try again", AskToTry(challenge.number)))
    return replace(
        post,
        title=f"Your try for challenge {challenge.number}: {counted(tally.rounds, 'round')}",
        text=paragraphs(score, post.text, lines("A try is not an entry until you press **Enter**.", remaining)),
        fields=[Field("It was read as", rule_listing(read_strategy(entry))[0])],
        buttons=[row],
    )
