"""The tables. A released migration never changes; a new one is added after it."""

MIGRATIONS = [
    """
    CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        address TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        key TEXT,
        replies INTEGER NOT NULL,
        bounces INTEGER NOT NULL DEFAULT 0
    );

    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        secret BLOB NOT NULL,
        due REAL,
        over INTEGER NOT NULL DEFAULT 0,
        saved INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE INDEX unsaved_games ON games (saved) WHERE saved = 0;

    CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games,
        n INTEGER NOT NULL,
        line TEXT NOT NULL,
        move TEXT,
        PRIMARY KEY (game, n)
    );

    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games,
        seat TEXT NOT NULL,
        player INTEGER NOT NULL REFERENCES players,
        since INTEGER NOT NULL DEFAULT 0,
        reported INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);

    CREATE TABLE news (game TEXT NOT NULL REFERENCES games, seat TEXT NOT NULL, text TEXT NOT NULL);
    CREATE INDEX news_by_seat ON news (game, seat);

    CREATE TABLE series (game TEXT PRIMARY KEY REFERENCES games, plan TEXT NOT NULL);

    CREATE TABLE handled (
        digest TEXT NOT NULL,
        place TEXT NOT NULL,
        PRIMARY KEY (digest, place)
    ) WITHOUT ROWID;

    CREATE TABLE parked (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at REAL NOT NULL,
        raw BLOB NOT NULL,
        cause TEXT NOT NULL,
        game TEXT UNIQUE REFERENCES games,
        seat TEXT
    );

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        recipient TEXT NOT NULL,
        urgency INTEGER NOT NULL,
        queued REAL NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        retry_at REAL NOT NULL DEFAULT 0,
        refusal TEXT,
        raw BLOB NOT NULL
    );

    CREATE TABLE sent (at REAL NOT NULL);
    CREATE INDEX sent_by_time ON sent (at);

    CREATE TABLE tallies (kind TEXT NOT NULL, who TEXT NOT NULL, at REAL NOT NULL);
    CREATE INDEX tallies_by_owner ON tallies (kind, who, at);
    """,
]
