-- What keeps somebody off the boards or out of play. Like a break, it outlives a deletion, under a hash of the id.
CREATE TABLE restrictions (
    server INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- hidden or barred by a moderator, or deleted by themselves
    mark BLOB NOT NULL,
    until REAL,  -- NULL lasts until a moderator lifts it
    PRIMARY KEY (server, kind, mark)
) STRICT, WITHOUT ROWID;

-- A reset keeps a player's history and takes it out of their sums. These say which part.
ALTER TABLE players ADD COLUMN cleared_rounds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE simulations ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
