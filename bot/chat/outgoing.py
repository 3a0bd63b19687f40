"""A post in discord.py's terms, with its pictures drawn, ready to be sent as many times as it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord
from discord import ComponentType, ui

from bot.casino.runtime.workers import Lane, Workers
from bot.render.post import Button, Field, Form, Menu, Post
from bot.render.presses import Choose, write_press
from bot.render.safe import GAP
from engine.cards import SUIT_SIGNS

LONGEST_FIELD = LONGEST_ALT_TEXT = 1024
LONGEST_FORM_TEXT = 4000
FORM_BOX = "text"


@dataclass(frozen=True, slots=True)
class Outgoing:
    post: Post
    drawn: tuple[bytes, ...] = ()

    @classmethod
    async def of(cls, post: Post, workers: Workers, lane: Lane = Lane.ANSWERS) -> "Outgoing":
        return cls(post, tuple([await workers.run(lane, picture.draw) for picture in post.pictures]))

    @property
    def size(self) -> int:
        """The bytes to upload."""
        return sum(map(len, self.drawn)) + sum(len(file.content) for file in self.post.files)

    def without_uploads(self) -> "Outgoing":
        post = self.post
        note = "\n\nDiscord refused the attached file, so try again later." if post.files else ""
        return Outgoing(replace(post, text=post.text + note, pictures=(), files=()))

    def new(self) -> dict[str, Any]:
        """Arguments for sending a message."""
        arguments = self.edit()
        arguments["files"] = arguments.pop("attachments")
        if self.post.pings:
            users = list(map(discord.Object, self.post.pings))
            arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=False)
        return {name: value for name, value in arguments.items() if value}

    def edit(self) -> dict[str, Any]:
        """Arguments that leave nothing of a message as it was."""
        post = self.post
        pictures = [
            discord.File(BytesIO(content), picture.name, description=picture.alt[:LONGEST_ALT_TEXT])
            for picture, content in zip(post.pictures, self.drawn, strict=True)
        ]
        return {
            "content": None if post.title else post.text,
            "embeds": _embeds(post) if post.title else [],
            "attachments": [*pictures, *(discord.File(BytesIO(file.content), file.name) for file in post.files)],
            "view": _Layout(post) if post.buttons or post.menus else None,
        }


def modal_of(form: Form) -> ui.Modal:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=FORM_BOX,
        style=discord.TextStyle.long if form.long else discord.TextStyle.short,
        placeholder=form.example,
        default=form.text if 0 < len(form.text) <= LONGEST_FORM_TEXT else None,
    )
    modal = ui.Modal(title=form.title, custom_id=write_press(form.press))
    modal.add_item(ui.Label(text=form.label, description=form.explanation, component=box))
    modal.stop()
    return modal


def typed_in(interaction: discord.Interaction[Any]) -> str:
    """What was typed in a form's one box."""
    submitted: Any = interaction.data
    return "".join(label["component"].get("value") or "" for label in submitted.get("components", ()))


def _embeds(post: Post) -> list[discord.Embed]:
    """An embed holds one picture, so each further picture gets a bare one."""
    description = _suits_as_text(post.text)
    embeds = [discord.Embed(title=post.title, description=description or None, colour=int(post.tone))]
    embeds += [discord.Embed(colour=int(post.tone)) for _ in post.pictures[1:]]
    for field in post.fields:
        for heading, value in _pieces(field):
            embeds[0].add_field(name=heading, value=value, inline=False)
    if post.footer:
        embeds[0].set_footer(text=post.footer)
    for embed, picture in zip(embeds, post.pictures, strict=False):
        embed.set_image(url=f"attachment://{picture.name}")
    return embeds


def _pieces(field: Field) -> Iterator[Field]:
    """A field that is too long goes on in another with no heading, breaking between lines and never in a box."""
    heading, rest = field.heading, _suits_as_text(field.value)
    while len(rest) > LONGEST_FIELD:
        head = rest[:LONGEST_FIELD]
        end = head.rfind("\n```") if head.count("```") % 2 else head.rfind("\n")
        end = end if end > 0 else LONGEST_FIELD
        yield Field(heading, rest[:end])
        heading, rest = GAP, rest[end:].lstrip("\n")
    yield Field(heading, rest)


def _suits_as_text(text: str) -> str:
    """Phones draw a bare suit sign as an emoji, and a black one can't be seen on a dark theme."""
    for sign in SUIT_SIGNS:
        text = text.replace(sign, f"{sign}\N{VARIATION SELECTOR-15}")
    return text


class _Layout(ui.View):
    """Buttons with no callbacks: presses are routed by `custom_id`. discord.py does not keep a stopped view."""

    def __init__(self, post: Post) -> None:
        super().__init__(timeout=None)
        self._post = post
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows = [[_menu(menu, row)] for row, menu in enumerate(self._post.menus)]
        rows += [list(map(_button, row)) for row in self._post.buttons]
        return [{"type": ComponentType.action_row.value, "components": row} for row in rows]


def _menu(menu: Menu, row: int) -> dict[str, Any]:
    options = [
        {"label": it.label, "value": write_press(it.press), "default": it.chosen}
        | ({"description": it.description} if it.description else {})
        for it in menu.options
    ]
    named = {"custom_id": write_press(Choose(row, menu.owner)), "placeholder": menu.placeholder}
    return {"type": ComponentType.string_select.value, "options": options, "min_values": 1, "max_values": 1} | named


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": ComponentType.button.value,
        "style": discord.ButtonStyle[button.style].value,
        "label": button.label,
        "custom_id": write_press(button.press),
        "disabled": not button.enabled,
    }
