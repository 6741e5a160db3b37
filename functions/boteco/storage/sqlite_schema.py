"""The SQLite file: documents by path, and what finds them without reading them all."""

from boteco.core.formats import FORMAT

STATUS = "json_extract(data, '$.status')"


def within(collection: str, path: str = "path") -> str:
    return f"{path} GLOB '{collection}/*' AND {path} NOT GLOB '{collection}/*/*'"


_ENROL = """
INSERT OR REPLACE INTO memberships
SELECT value, json_extract(NEW.data, '$.status') != 'finished', NEW.path
FROM json_each(NEW.data, '$.members');
"""
_FILE = """
INSERT OR REPLACE INTO filings
SELECT value, json_extract(NEW.data, '$.position'), NEW.path
FROM json_each(NEW.data, '$.filed_under');
"""
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS documents (
    path TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS tables_by_status ON documents ({STATUS}, path) WHERE {within("tables")};

CREATE TABLE IF NOT EXISTS memberships (
    uid TEXT, is_open INTEGER, path TEXT, PRIMARY KEY (uid, is_open, path)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS memberships_by_table ON memberships (path);
CREATE TRIGGER IF NOT EXISTS table_made AFTER INSERT ON documents
WHEN {within("tables", "NEW.path")}
BEGIN {_ENROL} END;
CREATE TRIGGER IF NOT EXISTS table_changed AFTER UPDATE ON documents
WHEN {within("tables", "NEW.path")}
    AND json_extract(NEW.data, '$.members', '$.status')
        != json_extract(OLD.data, '$.members', '$.status')
BEGIN DELETE FROM memberships WHERE path = NEW.path; {_ENROL} END;
CREATE TRIGGER IF NOT EXISTS table_deleted AFTER DELETE ON documents
BEGIN DELETE FROM memberships WHERE path = OLD.path; END;

CREATE TABLE IF NOT EXISTS filings (
    key TEXT, position TEXT, path TEXT, PRIMARY KEY (key, position, path)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS filings_by_path ON filings (path);
CREATE TRIGGER IF NOT EXISTS filed AFTER INSERT ON documents
BEGIN {_FILE} END;
CREATE TRIGGER IF NOT EXISTS refiled AFTER UPDATE ON documents
WHEN json_extract(NEW.data, '$.filed_under', '$.position')
    != json_extract(OLD.data, '$.filed_under', '$.position')
BEGIN DELETE FROM filings WHERE path = NEW.path; {_FILE} END;
CREATE TRIGGER IF NOT EXISTS unfiled AFTER DELETE ON documents
BEGIN DELETE FROM filings WHERE path = OLD.path; END;

INSERT OR IGNORE INTO memberships
SELECT member.value, {STATUS} != 'finished', documents.path
FROM documents, json_each(data, '$.members') AS member
WHERE {within("tables", "documents.path")};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
"""Makes a new file, or brings an older one up to date."""
