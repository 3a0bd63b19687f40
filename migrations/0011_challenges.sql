-- JSON, while another challenge is to follow this one.
ALTER TABLE challenges ADD COLUMN repeat TEXT;

-- Private tries at a challenge, kept until it is scored. Deleting your data leaves only the hash, which still counts.
CREATE TABLE trials (
    server INTEGER NOT NULL,
    challenge INTEGER NOT NULL,
    mark BLOB NOT NULL,
    request INTEGER NOT NULL,
    player INTEGER,
    text TEXT NOT NULL,  -- as it was typed
    played INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, challenge, mark, request)
) STRICT;
