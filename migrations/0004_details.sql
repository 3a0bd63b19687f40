-- The working behind an answer, kept so that its Details button outlives the process.
CREATE TABLE details (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,  -- who asked
    request INTEGER NOT NULL,
    message TEXT NOT NULL,  -- JSON
    PRIMARY KEY (server, request)
) STRICT;
CREATE INDEX details_by_player ON details (server, player);
