-- Times are seconds since 1970. A `digest` is the SHA-256 of a secret that is not stored.
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    -- Goes up by one with each post and each deletion.
    version INTEGER NOT NULL DEFAULT 0
);

-- A removed member keeps a row, so that their posts keep a name.
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    animal TEXT NOT NULL,
    email TEXT,
    password TEXT,
    admin INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    daily INTEGER NOT NULL DEFAULT 1,
    unsubscribe TEXT NOT NULL UNIQUE,
    seen_version INTEGER NOT NULL DEFAULT 0,
    seen_at REAL,
    mailed_version INTEGER NOT NULL DEFAULT 0,
    mailed_at REAL NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX members_by_name ON members (group_id, folded) WHERE NOT removed;

CREATE TABLE sessions (
    digest TEXT PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES members
);

-- Browsers that a member has signed in on. Only these are shown the group's names.
CREATE TABLE devices (
    digest TEXT NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (digest, member_id)
);

-- Secrets that work once.
CREATE TABLE tickets (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('group', 'password', 'scan', 'code')),
    member_id INTEGER REFERENCES members,
    issuer_id INTEGER REFERENCES members,
    nonce TEXT,
    expires REAL NOT NULL
);

CREATE TABLE attempts (key TEXT NOT NULL, expires REAL NOT NULL);
CREATE INDEX attempts_by_key ON attempts (key);

-- A deleted post keeps an emptied row, which tells open pages to drop it.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    member_id INTEGER NOT NULL REFERENCES members,
    -- The group's version when this was posted, and when it last changed.
    number INTEGER NOT NULL,
    version INTEGER NOT NULL,
    at REAL NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    deleted INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL,
    picture TEXT,
    width INTEGER,
    height INTEGER,
    description TEXT,
    credit TEXT,
    source TEXT
);
CREATE INDEX posts_in_order ON posts (group_id, number) WHERE NOT deleted;
CREATE INDEX posts_by_change ON posts (group_id, version);
CREATE INDEX posts_by_member ON posts (member_id, at, picture) WHERE NOT deleted;
