-- A table has a key of its own, so that a channel can hold its shared table and each player's solo one.
CREATE TABLE tables (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    owner INTEGER NOT NULL,  -- of a solo table; 0 for the channel's
    message INTEGER,
    deadline REAL,
    revision INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,  -- a revision that its message is known to have shown
    snapshot TEXT NOT NULL,  -- JSON, in the format that it names
    PRIMARY KEY (server, channel, owner)
) STRICT;
INSERT INTO tables (server, channel, owner, message, deadline, snapshot)
SELECT server, channel, 0, message, deadline, snapshot FROM rooms;
DROP TABLE rooms;

ALTER TABLE rounds ADD COLUMN solo INTEGER NOT NULL DEFAULT 0;

-- The bet with which a player was last dealt in at a table.
CREATE TABLE last_bets (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    solo INTEGER NOT NULL,
    bet INTEGER NOT NULL,
    PRIMARY KEY (server, player, channel, solo),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO last_bets (server, player, channel, solo, bet)
SELECT server, player, channel, 0, bet FROM totals JOIN seats USING (server, player)
WHERE period = 'all' AND channel != 0 AND nth = last_nth;
INSERT OR REPLACE INTO last_bets (server, player, channel, solo, bet)
SELECT server, seat.value ->> 'player', channel, 0, seat.value ->> 'bet'
FROM tables, json_each(iif(json_valid(snapshot), snapshot, '{}'), '$.table.round.seats') AS seat;

-- Rules were stored by their nearest preset, so a new preset would have changed the key and hidden old boards.
UPDATE rounds SET rules = rules_key(rules);
UPDATE simulations SET rules = rules_key(rules);
UPDATE best_runs SET rules = rules_key(rules);
