import pytest

from tests.chat.club import text

CHECK = "Check this"


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("simulate", "strategy", {"rounds": "100"}),
        ("odds", "strategy", {}),
        ("strategy show", "name", {}),
        ("strategy save", "text", {"name": "mine"}),
        ("challenge enter", "entry", {}),
    ],
)
async def test_a_doubtful_strategy_gets_a_warning_wherever_it_is_read(club, command, option, others):
    await club.slash(club.bob, "challenge open", rules="vegas")
    assert CHECK not in text(await club.slash(club.alice, command, **{option: "stand on 17"}, **others))
    assert "18" in text(await club.slash(club.alice, command, **{option: "stand 17"}, **others)).partition(CHECK)[2]


@pytest.mark.parametrize("command", ["table rules", "odds", "challenge open", "strategy show"])
async def test_rules_are_said_back_with_their_warnings(club, command):
    said = text(await club.slash(club.moderator, command, rules="2 decks, H17, reshuffle=75%"))
    assert "decks=2 reshuffle=75% soft17=hit" in said
    assert "penetration" in said.partition(CHECK)[2]


@pytest.mark.parametrize("command", ["odds", "simulate --rounds 100"])
def test_json_lists_the_warnings(compiled, upcard, command):
    assert upcard.json(f"{command} --strategy 'stand 17+'")["warnings"] == []
    assert len(upcard.json(f"{command} --strategy 'stand 17' --rules reshuffle=75%")["warnings"]) == 2
