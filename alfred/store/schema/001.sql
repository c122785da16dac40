-- Times are seconds since 1970. AUTOINCREMENT keeps an id from ever naming a second thing.

CREATE TABLE accounts (
    address TEXT PRIMARY KEY,
    checked_at REAL,
    surveyed INTEGER NOT NULL DEFAULT 0, -- the recipients in Sent are known, and there is mail to learn from
    prepared INTEGER NOT NULL DEFAULT 0, -- the filter has learned from it too, so verdicts may be acted on
    may_move INTEGER NOT NULL DEFAULT 0 -- the owner has let Alfred move spam by himself
) STRICT;

CREATE TABLE folders (
    id INTEGER PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    uidvalidity INTEGER NOT NULL DEFAULT 0,
    next_uid INTEGER NOT NULL DEFAULT 0,
    message_count INTEGER NOT NULL DEFAULT 0,
    modseq INTEGER NOT NULL DEFAULT 0,
    history_pending INTEGER NOT NULL DEFAULT 0,
    UNIQUE (account, role)
) STRICT;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    message_id TEXT NOT NULL,
    conversation INTEGER NOT NULL,
    topic INTEGER NOT NULL, -- a hash of the bare subject and the other party
    orphan INTEGER NOT NULL, -- a reply by its subject that names no parent, and has not found one
    sender_name TEXT NOT NULL,
    sender_address TEXT NOT NULL,
    subject TEXT NOT NULL,
    snippet TEXT NOT NULL,
    received_at REAL NOT NULL,
    from_owner INTEGER NOT NULL, -- seen in Sent; a From header alone proves nothing
    role TEXT NOT NULL, -- where it was last seen on the server
    present INTEGER NOT NULL,
    unsettled INTEGER NOT NULL DEFAULT 0, -- its copies changed, and `role` has yet to follow
    answered INTEGER NOT NULL,
    owner_label TEXT,
    sorted_as TEXT, -- its verdict's label, copied by triggers so that the lists can come from one index
    wants_sorting INTEGER NOT NULL,
    wants_draft INTEGER NOT NULL DEFAULT 0,
    draft_problem TEXT NOT NULL DEFAULT '',
    UNIQUE (fingerprint, account)
) STRICT;
CREATE INDEX messages_by_conversation ON messages (conversation);
CREATE INDEX messages_from_owner ON messages (account, received_at) WHERE from_owner;
CREATE INDEX messages_by_topic ON messages (topic, received_at);
CREATE INDEX messages_orphaned ON messages (topic, received_at) WHERE orphan;
CREATE INDEX messages_unsettled ON messages (account) WHERE unsettled;
CREATE INDEX messages_listed ON messages (coalesce(owner_label, sorted_as), received_at)
    WHERE sorted_as IS NOT NULL AND present AND role IN ('inbox', 'junk');
CREATE INDEX messages_to_sort ON messages (received_at) WHERE wants_sorting;
CREATE INDEX messages_to_draft ON messages (received_at) WHERE wants_draft;

CREATE TABLE contents (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    complete INTEGER NOT NULL, -- 0 while large attachments are left on the server
    problem TEXT NOT NULL, -- why only its headers were fetched
    raw BLOB NOT NULL
) STRICT;

CREATE TABLE copies (
    folder INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    uid INTEGER NOT NULL, -- negative from a renumbering until the message is found again
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    seen INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    not_junk INTEGER NOT NULL,
    PRIMARY KEY (folder, uid)
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_by_message ON copies (message);

-- Every Message-ID seen or cited, and the message that bears it, if Alfred has that one.
CREATE TABLE thread_links (
    message_id TEXT NOT NULL,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    member INTEGER NOT NULL,
    borne INTEGER NOT NULL,
    PRIMARY KEY (message_id, account)
) STRICT, WITHOUT ROWID;

CREATE TABLE correspondents (
    address TEXT NOT NULL,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name TEXT NOT NULL, -- case-folded
    first_written_at REAL NOT NULL,
    PRIMARY KEY (address, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX correspondents_by_name ON correspondents (name);

CREATE TABLE rules (
    pattern TEXT NOT NULL, -- an address, or a domain with its subdomains
    kind TEXT NOT NULL,
    PRIMARY KEY (pattern, kind)
) STRICT, WITHOUT ROWID;

-- A message has one lesson at most, so a new label undoes the old one.
CREATE TABLE lessons (
    fingerprint BLOB PRIMARY KEY,
    account TEXT REFERENCES accounts ON DELETE CASCADE, -- NULL for mail from files
    is_spam INTEGER NOT NULL,
    features BLOB NOT NULL
) STRICT;

CREATE TABLE intent_corrections (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    category TEXT,
    needs_reply INTEGER,
    features BLOB NOT NULL
) STRICT;

-- One row. The filter is derived from the lessons, and is trained again when their revision has moved on.
CREATE TABLE learning (
    lessons_revision INTEGER NOT NULL,
    trained_revision INTEGER NOT NULL,
    corrections_revision INTEGER NOT NULL
) STRICT;
INSERT INTO learning VALUES (0, 0, 0);
CREATE TABLE trained_filter (weights BLOB NOT NULL) STRICT;

CREATE VIRTUAL TABLE words USING fts5 (text, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');

CREATE TABLE verdicts (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    label TEXT NOT NULL,
    spam_score REAL NOT NULL,
    reason TEXT NOT NULL,
    category TEXT NOT NULL,
    needs_reply INTEGER NOT NULL,
    urgent INTEGER NOT NULL,
    language TEXT NOT NULL,
    kind TEXT NOT NULL,
    provisional INTEGER NOT NULL, -- given before the account was prepared: shown, but not acted on
    wants_opinion INTEGER NOT NULL
) STRICT;
CREATE INDEX verdicts_wanting_opinion ON verdicts (message) WHERE wants_opinion;
CREATE TRIGGER verdict_added AFTER INSERT ON verdicts
BEGIN UPDATE messages SET sorted_as = new.label WHERE id = new.message; END;
CREATE TRIGGER verdict_changed AFTER UPDATE OF label ON verdicts
BEGIN UPDATE messages SET sorted_as = new.label WHERE id = new.message; END;
CREATE TRIGGER verdict_removed AFTER DELETE ON verdicts
BEGIN UPDATE messages SET sorted_as = NULL WHERE id = old.message; END;

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    seconds REAL NOT NULL,
    tokens INTEGER NOT NULL
) STRICT;
CREATE INDEX history_by_message ON history (message);

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    state TEXT NOT NULL,
    by_owner INTEGER NOT NULL,
    heading TEXT NOT NULL, -- JSON
    text TEXT NOT NULL,
    files TEXT NOT NULL, -- JSON list of draft_files ids
    questions TEXT NOT NULL, -- JSON
    sources TEXT NOT NULL, -- JSON
    unsupported TEXT NOT NULL, -- JSON
    brief TEXT NOT NULL, -- JSON: what the owner told Alfred to say
    note TEXT NOT NULL
) STRICT;
CREATE INDEX drafts_by_message ON drafts (message);
CREATE UNIQUE INDEX drafts_open ON drafts (message) WHERE state = 'open';

CREATE TABLE draft_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;

-- What the owner changed in a draft before approving it.
CREATE TABLE edits (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    recipient TEXT NOT NULL,
    instead_of TEXT NOT NULL,
    replacement TEXT NOT NULL
) STRICT;
CREATE INDEX edits_by_message ON edits (message);

-- An index of the owner's documents. It is rebuilt from the files whenever a stamp differs.
CREATE TABLE documents (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT NOT NULL) STRICT;
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    title TEXT NOT NULL,
    heading TEXT NOT NULL,
    text TEXT NOT NULL,
    meaning BLOB NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document);
CREATE VIRTUAL TABLE passage_words USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2');

CREATE TABLE usage (
    day TEXT NOT NULL, -- the owner's local date
    model TEXT NOT NULL,
    remote INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    tokens_read INTEGER NOT NULL,
    tokens_written INTEGER NOT NULL,
    PRIMARY KEY (day, model, remote)
) STRICT, WITHOUT ROWID;

-- Messages whose graph waits at `review`.
CREATE TABLE reviews (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE
) STRICT;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    draft INTEGER NOT NULL UNIQUE REFERENCES drafts ON DELETE CASCADE,
    state TEXT NOT NULL,
    detail TEXT NOT NULL DEFAULT '',
    approved_at REAL NOT NULL,
    due_at REAL NOT NULL,
    newest_known INTEGER NOT NULL, -- the highest message id at approval: later ones are news to the owner
    was_answered INTEGER NOT NULL,
    sent_copy INTEGER, -- the message in Sent that is this reply, once it has been seen there
    bounced INTEGER NOT NULL DEFAULT 0, -- then a copy in Sent no longer shows that it arrived
    message_id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    sender TEXT NOT NULL,
    recipients TEXT NOT NULL, -- JSON
    content BLOB NOT NULL
) STRICT;
CREATE INDEX outbox_by_state ON outbox (state);
CREATE INDEX outbox_with_detail ON outbox (state) WHERE detail <> '';

-- Finished actions stay, as the log of what Alfred did to the mailbox.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    kind TEXT NOT NULL,
    outbox INTEGER REFERENCES outbox ON DELETE CASCADE,
    run INTEGER, -- shared by the moves that Alfred decided on in one go; NULL for what the owner asked for
    undone INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'pending',
    due_at REAL NOT NULL,
    finished_at REAL,
    source_limit INTEGER,
    copying_uid INTEGER,
    target_floor INTEGER
) STRICT;
CREATE INDEX actions_by_message ON actions (message);
CREATE INDEX actions_pending ON actions (due_at) WHERE state = 'pending';

-- Work that one process asks of the process that holds the profile's lock.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    arguments TEXT NOT NULL, -- JSON
    asker INTEGER NOT NULL, -- the id of the process that waits for it
    asker_started REAL NOT NULL, -- tells that process from a later one with the same id
    outcome TEXT -- JSON; NULL until done
) STRICT;

-- The owner's conversation with Alfred.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    question TEXT NOT NULL,
    answer TEXT NOT NULL DEFAULT '',
    web_query TEXT NOT NULL DEFAULT '', -- until the owner allows or refuses it
    sources TEXT NOT NULL DEFAULT '[]', -- JSON
    steps TEXT NOT NULL DEFAULT '[]', -- JSON
    seen TEXT NOT NULL DEFAULT '[]' -- JSON list of message ids
) STRICT;
CREATE TRIGGER account_removed AFTER DELETE ON accounts BEGIN DELETE FROM turns; END; -- they quote its mail

CREATE TABLE dropped_follow_ups (message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE) STRICT;

-- Alfred's own label for a message when the owner first marked it. Sorting it again overwrites that in `verdicts`.
CREATE TABLE marked_verdicts (
    message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    label TEXT NOT NULL
) STRICT;
CREATE TRIGGER verdict_marked AFTER UPDATE OF owner_label ON messages
WHEN old.owner_label IS NULL AND new.owner_label IS NOT NULL AND old.sorted_as IS NOT NULL
BEGIN REPLACE INTO marked_verdicts VALUES (old.id, old.sorted_as); END;

CREATE TABLE problems (
    part TEXT NOT NULL,
    account TEXT NOT NULL,
    text TEXT NOT NULL,
    needs_password INTEGER NOT NULL,
    PRIMARY KEY (part, account)
) STRICT;
