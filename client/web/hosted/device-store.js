// The documents of the games on this device, in IndexedDB, for backends/on_device.py.
//
// A record has a `path`, a `revision` and the document's JSON `text`. Two indexes are stored:
// - `shelf` is ["open" or "finished", minus the time of the last change], and lists tables.
// - `filings` holds "KEY POSITION" for each index key of the document, and pages through history.

import { openDB } from "idb";

const otherTabs = new BroadcastChannel("boteco.documents");
const watchers = new Set();
const notifyWatchers = () => watchers.forEach((watcher) => watcher());
otherTabs.onmessage = notifyWatchers;

function upgrade(database, oldVersion, _newVersion, transaction) {
  if (!oldVersion) {
    database.createObjectStore("documents", { keyPath: "path" }).createIndex("shelf", "shelf");
  }
  transaction.objectStore("documents").createIndex("filings", "filings", { multiEntry: true });
}

// Wraps an operation in a transaction. The wrapper takes and returns JSON text, for Python.
function inTransaction(mode, operation) {
  return async (request) => {
    // The database is opened each time, as Safari drops the connections of a page that has slept.
    const database = await openDB("boteco", 2, { upgrade });
    try {
      const { store, done } = database.transaction("documents", mode);
      const [result] = await Promise.all([operation(store, JSON.parse(request)), done]);
      return JSON.stringify(result);
    } finally {
      database.close();
    }
  };
}

const reading = (operation) => inTransaction("readonly", operation);

function writing(operation) {
  return async (request) => {
    const result = await inTransaction("readwrite", operation)(request);
    otherTabs.postMessage(null);
    notifyWatchers();
    return result;
  };
}

// Applies every change, or none, and returns which. A change's `over` is the revision that must
// be stored: null for no document, and undefined for any. A change with no `text` deletes.
async function commit(store, changes) {
  for (const { path, over } of changes) {
    if (over === undefined) continue;
    const revision = (await store.get(path))?.revision ?? null;
    if (revision !== over) return false;
  }
  await Promise.all(
    changes.map(({ over, ...record }) => (record.text ? store.put(record) : store.delete(record.path))),
  );
  return true;
}

function listTables(store, { shelf, limit }) {
  return store.index("shelf").getAll(IDBKeyRange.bound([shelf], [shelf, Infinity]), limit);
}

// Returns the documents' texts, from `to` (exclusive) down to `from`.
async function queryIndex(store, { from, to, limit }) {
  const range = IDBKeyRange.bound(from, to, false, true);
  const texts = [];
  let cursor = await store.index("filings").openCursor(range, "prev");
  while (cursor && texts.length < limit) {
    texts.push(cursor.value.text);
    cursor = await cursor.continue();
  }
  return texts;
}

export const documents = {
  read: reading((store, paths) => Promise.all(paths.map((path) => store.get(path)))),
  list_tables: reading(listTables),
  query_index: reading(queryIndex),
  clear: writing((store) => store.clear().then(() => true)),
  commit: writing(commit),
  watch(watcher) {
    watchers.add(watcher);
    return () => watchers.delete(watcher);
  },
};
