-- What the cards did in a player's priced rounds and what was due, for each period and channel that `totals` has.
CREATE TABLE fairness (
    server INTEGER NOT NULL,
    period TEXT NOT NULL,
    channel INTEGER NOT NULL,
    player INTEGER NOT NULL,
    rounds REAL NOT NULL,
    deals REAL NOT NULL,  -- rounds whose rules and shoe allow a blackjack
    blackjacks REAL NOT NULL,
    blackjacks_due REAL NOT NULL,  -- the sum of each round's chance, which is also the dealer's
    dealer_blackjacks REAL NOT NULL,
    shared_deals REAL NOT NULL,  -- these three are divided by the round's seats, so that together they count it once
    shared_blackjacks REAL NOT NULL,  -- the dealer's
    shared_due REAL NOT NULL,
    hits REAL NOT NULL,  -- and doubles, that could have bust
    busts REAL NOT NULL,
    busts_due REAL NOT NULL,
    luck REAL NOT NULL,  -- in bets, net of the edge, of mistakes and of the clock's moves
    squares REAL NOT NULL,  -- of each round's luck
    shared_seats REAL NOT NULL,  -- the sum of each round's seats
    shared_squares REAL NOT NULL,  -- each multiplied by its round's seats, since they win and lose together
    PRIMARY KEY (server, period, channel, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX fairness_by_player ON fairness (server, player);

-- Seats with no price yet are added when the coach reaches them.
WITH counted AS MATERIALIZED (
    SELECT server, player, channel, season, date(CAST(at AS INTEGER), 'unixepoch') AS day, fairness_sums(
        rules, rounds.seats, dealer,
        (SELECT json_group_array(cards) FROM hands
            WHERE (hands.server, hands.player, hands.nth) = (seats.server, seats.player, seats.nth)),
        decisions, (net - edge) / bet + (SELECT total(value ->> 1) FROM json_each(verdicts))
    ) AS sums
    FROM seats CROSS JOIN rounds USING (server, round)
    WHERE json_valid(verdicts)
        AND NOT EXISTS (SELECT 1 FROM erasures WHERE erasures.server = seats.server AND player IN (0, seats.player))
), daily AS MATERIALIZED (
    SELECT server, player, channel, season, day,
        total(sums ->> 0) AS rounds, total(sums ->> 1) AS deals, total(sums ->> 2) AS blackjacks,
        total(sums ->> 3) AS blackjacks_due, total(sums ->> 4) AS dealer_blackjacks,
        total(sums ->> 5) AS shared_deals, total(sums ->> 6) AS shared_blackjacks, total(sums ->> 7) AS shared_due,
        total(sums ->> 8) AS hits, total(sums ->> 9) AS busts, total(sums ->> 10) AS busts_due,
        total(sums ->> 11) AS luck, total(sums ->> 12) AS squares, total(sums ->> 13) AS shared_seats,
        total(sums ->> 14) AS shared_squares
    FROM counted WHERE sums NOT NULL GROUP BY server, player, channel, season, day
)
INSERT INTO fairness
SELECT server, period.value, place.value, player,
    total(rounds), total(deals), total(blackjacks), total(blackjacks_due), total(dealer_blackjacks),
    total(shared_deals), total(shared_blackjacks), total(shared_due), total(hits), total(busts), total(busts_due),
    total(luck), total(squares), total(shared_seats), total(shared_squares)
FROM daily, json_each(json_array(0, channel)) AS place, json_each(json_array(
    'all', 'season ' || season, 'day ' || day, 'week ' || date(day, '-6 days', 'weekday 1'),
    'month ' || date(day, 'start of month')
)) AS period
GROUP BY 1, 2, 3, 4;
