// Firestore's listeners, which say when they are cut and come back with the network.
//
// In a worker the SDK never hears the browser's `online`, and backs off for up to a minute; nor
// does it notice a link that has gone silent. So Firestore's host is asked whether it is there.

import * as firestore from "firebase/firestore";

const MILLISECONDS = { whileUp: 5000, whileDown: 600, toAnswer: 4000, fromCache: 3000 };
const CUT = { code: "unavailable", message: "The listener was cut." };

export class Listeners {
  #host;
  #failures = new Set();
  #isUp = true;
  #heardAt = 0;
  #nextProbe;

  constructor(app, isEmulated) {
    this.database = firestore.getFirestore(app);
    this.#host = isEmulated ? "http://127.0.0.1:8080/" : "https://firestore.googleapis.com/";
    if (isEmulated) firestore.connectFirestoreEmulator(this.database, "127.0.0.1", 8080);
  }

  // Returns the function that stops it.
  add(source, told, failed) {
    let stale;
    const stop = firestore.onSnapshot(
      source,
      { includeMetadataChanges: true },
      (snapshot) => {
        clearTimeout(stale);
        if (!snapshot.metadata.fromCache) return told(snapshot);
        // A list is from the cache for a moment whenever a document leaves it.
        stale = setTimeout(failed, MILLISECONDS.fromCache, CUT);
        this.#probe();
      },
      failed,
    );
    this.#failures.add(failed);
    this.#probeLater();
    return () => {
      this.#failures.delete(failed);
      clearTimeout(stale);
      stop();
    };
  }

  #probeLater(wait = this.#isUp ? MILLISECONDS.whileUp : MILLISECONDS.whileDown) {
    clearTimeout(this.#nextProbe);
    this.#nextProbe = setTimeout(() => this.#failures.size && this.#probe(), wait);
  }

  // Probes overlap, so that one that hangs does not delay the news that the link is back.
  async #probe() {
    this.#probeLater();
    const askedAt = performance.now();
    const signal = AbortSignal.timeout(MILLISECONDS.toAnswer);
    const asking = fetch(this.#host, { mode: "no-cors", cache: "no-store", signal });
    const isUp = await asking.then(Boolean, () => false);
    if (isUp) this.#heardAt = performance.now();
    if (isUp === this.#isUp || (!isUp && askedAt < this.#heardAt)) return;
    this.#isUp = isUp;
    this.#probeLater();
    if (!isUp) return this.#failures.forEach((failed) => failed(CUT));
    await firestore.disableNetwork(this.database);
    await firestore.enableNetwork(this.database);
  }
}
