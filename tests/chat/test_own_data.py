import json

from tests.chat.club import refused, text


async def leave_traces(club, member):
    table = await club.seat([club.bob, member], "T T 9 T 6 8")
    for player in (member, club.bob):
        await club.press(player, table, "Stand")
    await club.slash(member, "strategy save", name="zigzag", text="stand 14+")
    await club.slash(member, "simulate", rounds="10", strategy="zigzag")
    await club.slash(member, "challenge open")
    await club.slash(member, "challenge enter", entry="stand 13+")
    await club.slash(member, "challenge close")


async def test_an_export_holds_all_that_is_theirs_and_nobody_elses(club):
    await leave_traces(club, club.alice)
    message = await club.slash(club.alice, "me export")
    content = (await club.files(message))["upcard.json"]
    assert message.ephemeral
    data = json.loads(content)
    assert data["player"][0]["balance"] == 9900
    assert {len(data[part]) for part in ("rounds", "hands", "strategies", "simulations", "entries")} == {1}
    assert b"bob" not in content
    assert str(club.bob.id).encode() not in content


async def test_deleting_leaves_no_trace_in_the_file_and_keeps_the_others_rounds(club):
    leaver = club.member("quentin")
    await leave_traces(club, leaver)
    traces = [b"quentin", b"zigzag", str(leaver.id).encode(), leaver.id.to_bytes(8)]

    def left():
        stored = b"".join(file.read_bytes() for file in club.database.parent.glob("upcard.db*"))
        return [trace for trace in traces if trace in stored]

    await club.press(leaver, await club.slash(leaver, "me delete"), "Cancel")
    assert left() == traces
    await club.press(leaver, await club.slash(leaver, "me delete"), "Delete")
    assert left() == []
    for command in ("table show", "leaderboard", "history", "challenge show"):
        assert "quentin" not in text(await club.slash(club.bob, command))
    assert "**2 rounds**" in text(await club.slash(club.bob, "stats"))


async def test_deleting_is_no_way_out_of_a_bad_hand(club):
    await club.play(club.alice, "T T 6 T", bet="all")
    question = await club.slash(club.alice, "me delete")
    assert "chips on a table" in refused(await club.alice.click(question, label="Delete"))


async def test_a_break_cannot_be_cut_short_even_by_deleting(club):
    table = await club.play(club.alice, "T 9 T 8")
    await club.slash(club.alice, "me break", duration="2h")
    await club.press(club.alice, table, "Stand")
    assert "on a break" in refused(await club.alice.click(table, label="Deal again"))
    await club.slash(club.alice, "me break", duration="1m")
    await club.press(club.alice, await club.slash(club.alice, "me delete"), "Delete")
    await club.restart(down_for=7000)
    assert "on a break" in await club.refusal(club.alice, "blackjack")
    await club.wait(200)
    assert "bet 10" in text(await club.slash(club.alice, "blackjack"))
