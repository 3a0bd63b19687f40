"""Discord's objects as the stand-in holds them, which is as the JSON that goes over the wire."""

import asyncio
import itertools
import re
import time
from dataclasses import dataclass, field

EPHEMERAL, THINKING = 1 << 6, 1 << 7
EVERY_PERMISSION = str((1 << 53) - 1)
ORDINARY_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31 | 1 << 38)
BUTTON, MENU, TEXT_BOX, LABEL = 2, 3, 4, 18
LONG_AGO = "2026-01-01T00:00:00+00:00"
_DISCORD_EPOCH_MS = 1_420_070_400_000
_serials = itertools.count()


class Refused(Exception):
    def __init__(self, status, code=0, details=None):
        self.status = status
        self.body = {"code": code, "message": "Refused by the stand-in", "retry_after": 0.05} | (details or {})


def new_id(skew=0):
    return str((int((time.time() + skew) * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serials) % (1 << 22))


def new_member(name, *, moderator=False):
    user = {"id": new_id(), "username": name, "discriminator": "0", "avatar": None}
    permissions = EVERY_PERMISSION if moderator else ORDINARY_PERMISSIONS
    return {"user": user, "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": permissions}


def new_message(channel, author, flags, skew):
    empty = {key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")}
    origin = {"id": new_id(skew), "channel_id": channel, "author": author}
    origin |= {"timestamp": LONG_AGO, "edited_timestamp": None}
    return origin | empty | {"type": 0, "content": "", "flags": flags, "mention_everyone": False}


def change(message, body, uploads):
    """Values are replaced and never altered, so a shallow copy of a message keeps how it looked."""
    message |= {key: body[key] or [] for key in ("embeds", "components") if key in body}
    message["content"] = body.get("content", message["content"]) or ""
    message["flags"] &= ~THINKING
    if "attachments" in body:
        known = {file["id"]: file for file in message["attachments"]} | uploads
        message["attachments"] = [
            file | known[key] for file in body["attachments"] if (key := str(file["id"])) in known
        ]
    return message


def pinged(body, by_default):
    """The ids of the users and roles that a new message notifies, and "everyone" if it does that."""
    content, allowed = body.get("content") or "", body.get("allowed_mentions")
    allowed = {"parse": by_default} if allowed is None else allowed
    parsed = allowed.get("parse", ())
    found = {"everyone"} if "everyone" in parsed and re.search("@everyone|@here", content) else set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        named = set(re.findall(pattern, content))
        found |= named if kind in parsed else named & set(map(str, allowed.get(kind, ())))
    return found


def text(message):
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description"), *(it["value"] for it in embed.get("fields", ()))]
    return "\n".join(filter(None, parts)).replace("\N{VARIATION SELECTOR-15}", "")


def components(message, kind):
    return [part for row in message["components"] for part in row["components"] if part["type"] == kind]


def enabled(message):
    """The `custom_id` of each button that can be pressed, by its label."""
    return {it["label"]: it["custom_id"] for it in components(message, BUTTON) if not it.get("disabled")}


@dataclass(frozen=True)
class State:
    """How a message looked from `time` on, by `time.perf_counter`."""

    time: float
    message: dict
    by: str  # "answer" for a first answer, "token", "channel" or "moderator"
    deleted: bool = False


@dataclass
class Exchange:
    """One interaction, and what the bot made of it."""

    payload: dict
    message: dict | None  # the reply, or the message that was pressed
    sent: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until the first answer; with none, Discord says "did not respond"
    deferred: bool = False
    expired: bool = False
    form: dict | None = None
    follow_ups: list = field(default_factory=list)
    private: list = field(default_factory=list)  # the words of each private answer
    shown: asyncio.Event = field(default_factory=asyncio.Event)
