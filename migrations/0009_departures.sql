-- Whether Discord last said that a player is no longer a member. Their records stay, in case they return.
ALTER TABLE players ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;

-- Servers that no longer have the bot, and since when.
CREATE TABLE removals (
    server INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server)
) STRICT, WITHOUT ROWID;
