// Firestore listeners that report a lost connection, and resume as soon as the network is back.
//
// In a worker the SDK never gets the browser's `online` event, and backs off for up to a minute.
// Nor does it notice a connection that has gone silent. So this class probes Firestore's host.

import * as firestore from "firebase/firestore";

const MILLISECONDS = { whileUp: 5000, whileDown: 600, probeTimeout: 4000, fromCache: 3000 };
const DISCONNECTED = { code: "unavailable", message: "The listener was cut." };

export class Listeners {
  #host;
  #errorHandlers = new Set();
  #isUp = true;
  #reachedAt = 0;
  #probeTimer;

  constructor(app, isEmulated) {
    this.database = firestore.getFirestore(app);
    this.#host = isEmulated ? "http://127.0.0.1:8080/" : "https://firestore.googleapis.com/";
    if (isEmulated) firestore.connectFirestoreEmulator(this.database, "127.0.0.1", 8080);
  }

  // Returns the function that removes the listener.
  add(source, onData, onError) {
    let staleTimer;
    const unsubscribe = firestore.onSnapshot(
      source,
      { includeMetadataChanges: true },
      (snapshot) => {
        clearTimeout(staleTimer);
        if (!snapshot.metadata.fromCache) return onData(snapshot);
        // A list comes from the cache for a moment whenever a document leaves it.
        staleTimer = setTimeout(onError, MILLISECONDS.fromCache, DISCONNECTED);
        this.#probe();
      },
      onError,
    );
    this.#errorHandlers.add(onError);
    this.#scheduleProbe();
    return () => {
      this.#errorHandlers.delete(onError);
      clearTimeout(staleTimer);
      unsubscribe();
    };
  }

  #scheduleProbe(delay = this.#isUp ? MILLISECONDS.whileUp : MILLISECONDS.whileDown) {
    clearTimeout(this.#probeTimer);
    this.#probeTimer = setTimeout(() => this.#errorHandlers.size && this.#probe(), delay);
  }

  // Probes overlap, so that one that hangs does not delay noticing that the network is back.
  async #probe() {
    this.#scheduleProbe();
    const startedAt = performance.now();
    const signal = AbortSignal.timeout(MILLISECONDS.probeTimeout);
    const request = fetch(this.#host, { mode: "no-cors", cache: "no-store", signal });
    const isUp = await request.then(Boolean, () => false);
    if (isUp) this.#reachedAt = performance.now();
    if (isUp === this.#isUp || (!isUp && startedAt < this.#reachedAt)) return;
    this.#isUp = isUp;
    this.#scheduleProbe();
    if (!isUp) return this.#errorHandlers.forEach((onError) => onError(DISCONNECTED));
    await firestore.disableNetwork(this.database);
    await firestore.enableNetwork(this.database);
  }
}
