-- What a server (channel 0), a channel or a thread has chosen for its tables. NULL follows the level above.
CREATE TABLE choices (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    rules TEXT,
    min_bet INTEGER,
    max_bet INTEGER,
    timer INTEGER,  -- 0 for none, as in a terminal
    pictures INTEGER,
    hints INTEGER,
    solo INTEGER,
    locked INTEGER,  -- a server's alone: its channels' choices are set aside
    PRIMARY KEY (server, channel)
) STRICT, WITHOUT ROWID;

-- A value that equals the built-in default is inherited from now on, and any other is the table's own.
INSERT INTO choices (server, channel, rules, min_bet, max_bet, timer, pictures, hints)
SELECT server, channel,
    nullif(rules_key((
        SELECT group_concat(
            key || '=' || CASE type WHEN 'true' THEN 'yes' WHEN 'false' THEN 'no' ELSE iif(value = '', 'none', value) END,
            ' '
        ) FROM json_each(rules)
    )), 'decks=6'),
    nullif(settings ->> 'min_bet', 10), nullif(settings ->> 'max_bet', 1000), nullif(coalesce(settings ->> 'timer', 0), 30),
    nullif(settings ->> 'pictures', 1), nullif(settings ->> 'hints', 1)
FROM (
    SELECT server, channel,
        coalesce(snapshot ->> '$.next_rules', snapshot ->> '$.table.rules') AS rules,
        coalesce(snapshot ->> '$.next_settings', snapshot ->> '$.settings') AS settings
    FROM tables WHERE owner = 0 AND json_valid(snapshot)
);

-- Who changed what. Erasing a person clears their id and name here, and keeps the line.
CREATE TABLE server_log (
    server INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL NOT NULL,
    actor INTEGER,
    actor_name TEXT,
    action TEXT NOT NULL,  -- in Upcard's own words, with {} where the subject's name goes
    subject INTEGER,
    subject_name TEXT,
    PRIMARY KEY (server, line)
) STRICT, WITHOUT ROWID;
