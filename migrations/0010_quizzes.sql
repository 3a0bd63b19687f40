-- The hands of a server's day, drawn at its first play. A day is counted from 1970 in UTC.
CREATE TABLE dailies (
    server INTEGER NOT NULL,
    day INTEGER NOT NULL,
    quiz TEXT NOT NULL,  -- JSON
    PRIMARY KEY (server, day)
) STRICT;

-- Who has had their one try, under a hash of their id so that it outlasts a deletion. Kept for two days.
CREATE TABLE daily_tries (
    server INTEGER NOT NULL,
    day INTEGER NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (server, day, mark)
) STRICT, WITHOUT ROWID;

-- Each daily that a player has begun, and their latest set of drills.
CREATE TABLE quizzes (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- daily or drill
    number INTEGER NOT NULL,  -- the day, or the player's count of sets
    finished INTEGER NOT NULL,
    quiz TEXT NOT NULL,  -- JSON
    PRIMARY KEY (server, player, kind, number),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT;

-- The sums of a player's ranked dailies, for each period that `totals` has.
CREATE TABLE daily_points (
    server INTEGER NOT NULL,
    period TEXT NOT NULL,
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,  -- in tenths
    days INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (server, period, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- How well a player knows each place on the chart that a quiz has asked them.
CREATE TABLE learning (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    situation TEXT NOT NULL,  -- as in `habits`
    level INTEGER NOT NULL,  -- 0 after a miss
    asked_in INTEGER NOT NULL,  -- the player's count of sets at the time
    cost INTEGER NOT NULL,  -- of the misses in quizzes
    table_misses INTEGER NOT NULL,  -- at real tables until then, so that a later one shows
    PRIMARY KEY (server, player, situation),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
