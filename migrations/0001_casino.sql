-- Money is in tenths of a chip, times are Unix seconds, and cards are codes such as 'AS TD'.
-- Every key starts with the server, and everything about a person goes when their `players` row does.

CREATE TABLE players (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0),
    held INTEGER NOT NULL DEFAULT 0 CHECK (held >= 0),  -- staked at any table
    last_bet INTEGER NOT NULL DEFAULT 0,
    entries INTEGER NOT NULL DEFAULT 0,  -- in the ledger
    played INTEGER NOT NULL DEFAULT 0,  -- rounds
    net INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, player)
) STRICT, WITHOUT ROWID;

-- Each entry moves chips between the player's wallet, their stakes and the house, and so adds up to nothing.
CREATE TABLE ledger (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    at REAL NOT NULL,
    channel INTEGER NOT NULL,
    kind TEXT NOT NULL,
    wallet INTEGER NOT NULL,
    held INTEGER NOT NULL,
    house INTEGER NOT NULL,
    PRIMARY KEY (server, player, entry),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE rooms (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    deadline REAL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (server, channel)
) STRICT;

-- Interactions that have already counted.
CREATE TABLE requests (
    server INTEGER NOT NULL,
    request INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server, request)
) STRICT, WITHOUT ROWID;

-- A server with no row here is in season 1.
CREATE TABLE seasons (
    server INTEGER NOT NULL,
    season INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (server, season)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    server INTEGER NOT NULL,
    round INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- at its table
    at REAL NOT NULL,
    season INTEGER NOT NULL,
    rules TEXT NOT NULL,
    ranked INTEGER NOT NULL,  -- counts on the winnings and win-rate boards
    seats INTEGER NOT NULL,
    dealer TEXT NOT NULL,
    dealt TEXT NOT NULL,
    PRIMARY KEY (server, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE seats (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    nth INTEGER NOT NULL,  -- the player's first round is 1
    round INTEGER NOT NULL,
    bet INTEGER NOT NULL,
    insurance INTEGER NOT NULL,
    insurance_net INTEGER NOT NULL,
    moves TEXT NOT NULL,
    net INTEGER NOT NULL,
    running_net INTEGER NOT NULL,
    decisions TEXT NOT NULL,  -- JSON: what the player could see at each move
    verdicts TEXT,  -- JSON: the coach's price for each decision, once there is one
    edge REAL,
    PRIMARY KEY (server, player, nth),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (server, round) REFERENCES rounds
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_round ON seats (server, round);
CREATE INDEX unpriced_seats ON seats (round) WHERE verdicts IS NULL;

CREATE TABLE hands (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    nth INTEGER NOT NULL,
    hand INTEGER NOT NULL,
    cards TEXT NOT NULL,
    moves TEXT NOT NULL,
    status TEXT NOT NULL,
    stake INTEGER NOT NULL,
    net INTEGER NOT NULL,
    outcome INTEGER NOT NULL,  -- 1, 0 or -1
    PRIMARY KEY (server, player, nth, hand),
    FOREIGN KEY (server, player, nth) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A player's sums for a period such as 'all', 'season 2' or 'day 2026-12-25'. Channel 0 is every channel.
CREATE TABLE totals (
    server INTEGER NOT NULL,
    period TEXT NOT NULL,
    channel INTEGER NOT NULL,
    player INTEGER NOT NULL,
    last_nth INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    net INTEGER NOT NULL,
    blackjacks INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    biggest_win INTEGER NOT NULL,
    streak INTEGER NOT NULL,  -- negative for losses; a push leaves it alone
    win_streak INTEGER NOT NULL,
    loss_streak INTEGER NOT NULL,
    ranked_rounds INTEGER NOT NULL,
    ranked_wins INTEGER NOT NULL,
    ranked_net INTEGER NOT NULL,
    -- The coach fills in the rest.
    priced INTEGER NOT NULL DEFAULT 0,  -- rounds
    decisions INTEGER NOT NULL DEFAULT 0,
    hinted INTEGER NOT NULL DEFAULT 0,
    graded INTEGER NOT NULL DEFAULT 0,  -- decisions neither hinted nor timed out
    sound INTEGER NOT NULL DEFAULT 0,  -- graded decisions that cost nothing
    graded_cost REAL NOT NULL DEFAULT 0,  -- in bets
    edge REAL NOT NULL DEFAULT 0,
    mistakes REAL NOT NULL DEFAULT 0,
    unused REAL NOT NULL DEFAULT 0,  -- what perfect use of the seen cards would have added
    PRIMARY KEY (server, period, channel, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX totals_by_player ON totals (server, player);

CREATE TABLE habits (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    period TEXT NOT NULL,
    situation TEXT NOT NULL,
    played TEXT NOT NULL,
    basic TEXT NOT NULL,
    times INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (server, player, period, situation, played, basic),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A break outlives a deletion, so it is kept under a hash of the id and not the id.
CREATE TABLE breaks (
    server INTEGER NOT NULL,
    mark BLOB NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (server, mark)
) STRICT, WITHOUT ROWID;

CREATE TABLE strategies (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (server, player, name),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT;

CREATE TABLE simulations (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    request INTEGER NOT NULL,
    at REAL NOT NULL,
    season INTEGER NOT NULL,
    version TEXT NOT NULL,
    rules TEXT NOT NULL,
    label TEXT NOT NULL,
    size INTEGER NOT NULL,
    exact_ev REAL,  -- NULL keeps the run off the board
    seed INTEGER NOT NULL,
    trace INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    net INTEGER NOT NULL,
    squares INTEGER NOT NULL,
    units INTEGER NOT NULL,
    strategy TEXT NOT NULL,
    PRIMARY KEY (server, player, request),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT;

-- A player's best run under some rules, for each period that `totals` has.
CREATE TABLE best_runs (
    server INTEGER NOT NULL,
    period TEXT NOT NULL,
    rules TEXT NOT NULL,
    player INTEGER NOT NULL,
    score REAL NOT NULL,
    size INTEGER NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (server, period, rules, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Messages that show a simulation still running, so that a restart can say it was cut short.
CREATE TABLE jobs (
    server INTEGER NOT NULL,
    request INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (server, request)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    server INTEGER NOT NULL,
    number INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    opener INTEGER,
    deadline REAL NOT NULL,
    state TEXT NOT NULL,  -- open, scoring, scored, announced
    task TEXT NOT NULL,  -- JSON
    result TEXT,  -- JSON
    season INTEGER,  -- in which it was scored
    PRIMARY KEY (server, number)
) STRICT;
CREATE UNIQUE INDEX one_open_challenge ON challenges (server, channel) WHERE state = 'open';

CREATE TABLE entries (
    server INTEGER NOT NULL,
    challenge INTEGER NOT NULL,
    player INTEGER NOT NULL,
    text TEXT NOT NULL,
    size INTEGER NOT NULL,
    score REAL,
    place INTEGER,
    points INTEGER,
    PRIMARY KEY (server, challenge, player),
    FOREIGN KEY (server, challenge) REFERENCES challenges,
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT;

-- The sums of a player's scored entries, for each period that `totals` has.
CREATE TABLE points (
    server INTEGER NOT NULL,
    period TEXT NOT NULL,
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    entered INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (server, period, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
