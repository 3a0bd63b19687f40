-- A player's priced decisions in each cell of the chart, less those that the clock made.
-- Only days and seasons are kept: a week or a month is the sum of its days, and all time the sum of the seasons.
CREATE TABLE cells (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    period TEXT NOT NULL,
    channel INTEGER NOT NULL,
    hand TEXT NOT NULL,  -- 'hard 16', 'soft 18', 'pair 11' for aces, or 'insurance'
    upcard INTEGER NOT NULL,  -- 1 for an ace
    basic TEXT NOT NULL,  -- the chart's move, which depends on the rules and on the moves that were open
    times INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    cost INTEGER NOT NULL,  -- in thousandths of a tenth, so that taking a player out of a sum is exact
    PRIMARY KEY (server, player, period, channel, hand, upcard, basic),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The sums of `cells` over all players, which the triggers keep. Channel 0 is every channel.
CREATE TABLE server_cells (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    period TEXT NOT NULL,
    hand TEXT NOT NULL,
    upcard INTEGER NOT NULL,
    basic TEXT NOT NULL,
    times INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (server, channel, period, hand, upcard, basic)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER cell_added AFTER INSERT ON cells
BEGIN
    INSERT INTO server_cells VALUES
        (NEW.server, 0, NEW.period, NEW.hand, NEW.upcard, NEW.basic, NEW.times, NEW.missed, NEW.cost),
        (NEW.server, NEW.channel, NEW.period, NEW.hand, NEW.upcard, NEW.basic, NEW.times, NEW.missed, NEW.cost)
    ON CONFLICT DO UPDATE SET times = times + NEW.times, missed = missed + NEW.missed, cost = cost + NEW.cost;
END;

CREATE TRIGGER cell_changed AFTER UPDATE ON cells
BEGIN
    UPDATE server_cells SET
        times = times + NEW.times - OLD.times, missed = missed + NEW.missed - OLD.missed, cost = cost + NEW.cost - OLD.cost
    WHERE channel IN (0, OLD.channel)
    AND (server, period, hand, upcard, basic) = (OLD.server, OLD.period, OLD.hand, OLD.upcard, OLD.basic);
END;

CREATE TRIGGER cell_erased AFTER DELETE ON cells
BEGIN
    UPDATE server_cells SET times = times - OLD.times, missed = missed - OLD.missed, cost = cost - OLD.cost
    WHERE channel IN (0, OLD.channel)
    AND (server, period, hand, upcard, basic) = (OLD.server, OLD.period, OLD.hand, OLD.upcard, OLD.basic);
    DELETE FROM server_cells WHERE times = 0 AND channel IN (0, OLD.channel)
    AND (server, period, hand, upcard, basic) = (OLD.server, OLD.period, OLD.hand, OLD.upcard, OLD.basic);
END;

INSERT INTO cells
SELECT server, player, iif(daily, 'day ' || date(CAST(at AS INTEGER), 'unixepoch'), 'season ' || season), channel,
    hand, upcard, basic, count(*), sum(move != basic), sum(cost)
FROM (
    SELECT server, player, at, season, channel, made.value ->> 0 AS move, made.value ->> 4 AS upcard,
        chart_hand(rules, made.value ->> 1, made.value ->> 2) AS hand,
        verdicts ->> format('$[%d][0]', made.key) AS basic,
        CAST(bet * (verdicts ->> format('$[%d][1]', made.key)) * 1000 + 0.5 AS INTEGER) AS cost
    FROM seats CROSS JOIN rounds USING (server, round), json_each(iif(json_valid(decisions), decisions, '[]')) AS made
    WHERE json_valid(verdicts) AND made.value ->> 7 IS NOT 1
    LIMIT -1  -- or else each decision would be read once for its day and again for its season
) CROSS JOIN (SELECT true AS daily UNION ALL SELECT false)
WHERE basic NOT NULL
GROUP BY 1, 2, 3, 4, 5, 6, 7;

-- The most chips, stakes included, with which a player began or ended a round. It has a row for each one in `totals`.
CREATE TABLE peaks (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    period TEXT NOT NULL,
    channel INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    PRIMARY KEY (server, player, period, channel),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A player's nth result in the ledger is that of their nth seat.
WITH results AS (
    SELECT server, player, kind, sum(kind = 'result') OVER so_far AS nth,
        sum(wallet + held) OVER so_far + max(house, 0) AS balance
    FROM ledger WHERE kind NOT IN ('stake', 'refund')
    WINDOW so_far AS (PARTITION BY server, player ORDER BY entry ROWS UNBOUNDED PRECEDING)
), days AS (
    SELECT server, player, date(CAST(at AS INTEGER), 'unixepoch') AS day, season, channel, max(balance) AS balance
    FROM results CROSS JOIN seats USING (server, player, nth) CROSS JOIN rounds USING (server, round)
    WHERE kind = 'result' GROUP BY 1, 2, 3, 4, 5
)
INSERT INTO peaks
SELECT server, player, period.value, place.value, max(balance)
FROM days, json_each(json_array(0, channel)) AS place, json_each(json_array(
    'day ' || day, 'week ' || date(day, '-6 days', 'weekday 1'), 'month ' || date(day, 'start of month'),
    'season ' || season, 'all'
)) AS period
GROUP BY 1, 2, 3, 4;
