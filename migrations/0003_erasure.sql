-- Erasures that have begun and not yet ended. A long history goes in slices, and a restart carries on from here.
CREATE TABLE erasures (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,  -- 0 for the whole server
    PRIMARY KEY (server, player)
) STRICT, WITHOUT ROWID;

-- Whatever stores something of a person's first inserts or updates their row with one upsert, so this stops it all.
CREATE TRIGGER no_return_during_erasure BEFORE INSERT ON players
WHEN EXISTS (SELECT 1 FROM erasures WHERE server = NEW.server AND player IN (0, NEW.player))
BEGIN
    SELECT RAISE(ABORT, 'Your data on this server is still being deleted, so try again in a minute.');
END;

-- The interaction that erased somebody, kept briefly under a hash of their id, so that an earlier one stores nothing.
CREATE TABLE erased (
    server INTEGER NOT NULL,
    mark BLOB NOT NULL,
    request INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server, mark)
) STRICT, WITHOUT ROWID;
