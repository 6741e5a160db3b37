// The documents of the games on this device, in IndexedDB, for backends/on_device.py.

import { openDB } from "idb";

const news = new BroadcastChannel("boteco.documents");
const watchers = new Set();
const wake = () => watchers.forEach((watcher) => watcher());
news.onmessage = wake;

function upgrade(database, from, _to, upgrading) {
  if (!from) database.createObjectStore("documents", { keyPath: "path" }).createIndex("shelf", "shelf");
  upgrading.objectStore("documents").createIndex("filings", "filings", { multiEntry: true });
}

// Opened for each use, as Safari drops the connections of a page that has been asleep.
const inTransaction = (mode, work) => async (text) => {
  const database = await openDB("boteco", 2, { upgrade });
  try {
    const { store, done } = database.transaction("documents", mode);
    const [result] = await Promise.all([work(store, JSON.parse(text)), done]);
    return JSON.stringify(result);
  } finally {
    database.close();
  }
};

const commit = inTransaction("readwrite", async (store, changes) => {
  for (const { path, over } of changes) {
    const found = over === undefined ? over : ((await store.get(path))?.revision ?? null);
    if (found !== over) return false;
  }
  await Promise.all(
    changes.map(({ over, ...kept }) => (kept.text ? store.put(kept) : store.delete(kept.path))),
  );
  return true;
});

// Every tab's watchers hear of the change.
const announced = (change) => async (text) => {
  const answer = await change(text);
  news.postMessage(null);
  wake();
  return answer;
};

export const documents = {
  read: inTransaction("readonly", (store, paths) => Promise.all(paths.map((it) => store.get(it)))),
  shelved: inTransaction("readonly", (store, { shelf, limit }) =>
    store.index("shelf").getAll(IDBKeyRange.bound([shelf], [shelf, Infinity]), limit),
  ),
  filed: inTransaction("readonly", async (store, { from, to, limit }) => {
    const found = [];
    let cursor = await store.index("filings").openCursor(IDBKeyRange.bound(from, to, false, true), "prev");
    for (; cursor && found.length < limit; cursor = await cursor.continue()) found.push(cursor.value.text);
    return found;
  }),
  clear: announced(inTransaction("readwrite", (store) => store.clear().then(() => true))),
  // All of the changes, or none if a document is no longer the revision that one is `over`.
  commit: announced(commit),
  watch(watcher) {
    watchers.add(watcher);
    return () => watchers.delete(watcher);
  },
};
