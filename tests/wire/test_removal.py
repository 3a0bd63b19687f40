from tests.wire.host import until
from tests.wire.servers import Server


async def test_only_servers_of_this_shard_that_lack_the_bot_are_erased(host):
    discord = host.discord
    await host.start()
    await host.kill()
    own = [str(number << 23) for number in range(1, 6)]
    overdue, returned, missing, down, kicked = own
    others, terminal = str(1 << 22), "0"
    for server in (returned, down, kicked):
        discord.servers[server] = Server("club", id=server)
    discord.servers[down].available = False
    for server in (*own, others, terminal):
        host.change(f"INSERT INTO seasons VALUES ({server}, 2, 0)")
    host.change(f"INSERT INTO removals VALUES ({overdue}, 0), ({returned}, 0), ({others}, 0)")

    def servers_in(table):
        return {str(server) for (server,) in host.stored(f"SELECT server FROM {table}")}

    await host.start(UPCARD_SHARD_COUNT="2", UPCARD_SHARD_IDS="0")
    await until(lambda: servers_in("removals") == {missing, others}, 10)
    discord.begin_outage(returned)
    discord.remove_bot(kicked)
    await until(lambda: servers_in("removals") == {missing, others, kicked}, 10)
    discord.add_bot(kicked)
    await until(lambda: servers_in("removals") == {missing, others}, 10)
    assert servers_in("seasons") == {returned, missing, down, kicked, others, terminal}
    assert f"no longer in server {missing}" in host.log.read_text()

    status, printed = await host.upcard("erase", "--server", missing, "--yes")
    assert (status, "nothing was erased: stop it" in printed) == (2, True)

    # Removed while the gateway was down, which sends nothing.
    discord.servers[kicked].has_bot = False
    discord.gateway.invalidate()
    await until(lambda: servers_in("removals") == {missing, others, kicked}, 20)
