// What the browser tests and the benchmarks run inside a page, as `testing.NAME(...)`.
// tests/support/browser.py adds this file to every page, before the page's own scripts.

globalThis.testing = {
  // Finding and using controls

  // The accessibility tree says where things are, but would take a tap that Flutter's own hit
  // test refuses, as on a control that overflows its parent.
  sendTapsToCanvas() {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "flt-semantics-host * { pointer-events: none !important }";
  },

  clickCenter(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const point = { clientX: x + width / 2, clientY: y + height / 2 };
    element.dispatchEvent(new MouseEvent("click", { ...point, bubbles: true }));
  },

  // Resolves to undefined if the element is removed before it has been still for that long.
  async boxWhenStill(element, milliseconds) {
    let last, since;
    while (element.isConnected) {
      const now = JSON.stringify([element.getBoundingClientRect(), element.ariaDisabled]);
      if (now !== last) [last, since] = [now, performance.now()];
      if (performance.now() - since > milliseconds) return JSON.parse(last)[0];
      await testing.sleep(30);
    }
  },

  // Returns how far to scroll to bring the element into view.
  scrollDistance(element) {
    let list = element.parentElement;
    while (list && getComputedStyle(list).overflowY !== "scroll") list = list.parentElement;
    if (!list) return 0;
    const [box, view] = [element, list].map((each) => each.getBoundingClientRect());
    const isInView = box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
    return isInView ? 0 : box.top + box.height / 2 - (view.top + view.height / 2);
  },

  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),

  async waitForFrames() {
    await testing.sleep(200);
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  },

  navigate(route) {
    history.pushState(null, "", route);
    dispatchEvent(new PopStateEvent("popstate"));
  },

  nameOf: (element) => (element.ariaLabel || element.textContent).trim(),

  // Returns each control's name, its width, and whether it is enabled.
  listControls() {
    const selector = "flt-semantics-host :is([role=button], [role=switch], input, textarea)";
    const describe = (each) => [testing.nameOf(each), each.offsetWidth, each.ariaDisabled !== "true"];
    return [...document.querySelectorAll(selector)].map(describe);
  },

  hasDrawnButton() {
    if (!window.loading) document.querySelector("flt-semantics-placeholder")?.click();
    return Boolean(document.querySelector("flt-semantics[role=button]"));
  },

  // For browsers that Playwright cannot drive: tells the server what is on the screen, and where.
  reportScreen() {
    let offset;
    addEventListener("pointermove", (event) => {
      offset = [event.screenX - event.clientX, event.screenY - event.clientY];
    });
    setInterval(() => {
      document.querySelector("flt-semantics-placeholder")?.click();
      const name = document.querySelector("[name=nickname]");
      if (name) name.value = "Bia";
      const buttons = document.querySelectorAll("button, [role=button]:not([aria-disabled=true])");
      const places = [...buttons].map((button) => {
        const { x, y } = button.getBoundingClientRect();
        return [testing.nameOf(button), x + 14 + offset?.[0], y + 20 + offset?.[1]];
      });
      const labels = [...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel);
      const text = document.body.innerText + labels;
      fetch(`/seen.json?${encodeURIComponent(JSON.stringify({ text, places }))}`);
    }, 300);
  },

  // Storage

  disableTipsAndAutoplay(one_tap = true) {
    const profile = JSON.stringify({ explains: false, plays_only_card: false, one_tap });
    try {
      localStorage["flutter.boteco.profile"] ??= JSON.stringify(profile);
    } catch {
      // The test has blocked storage.
    }
  },

  storeName(name) {
    if (!location.protocol.startsWith("http") || testing.readProfile().name) return;
    const profile = JSON.stringify({ name, explains: false, plays_only_card: false });
    localStorage["flutter.boteco.profile"] = JSON.stringify(profile);
  },

  readProfile: () => JSON.parse(JSON.parse(localStorage["flutter.boteco.profile"] ?? '"{}"')),

  uid: () => JSON.parse(JSON.parse(localStorage["flutter.boteco.browser.owner"] ?? '"{}"')).uid,

  resultOf: (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result))),

  // Returns the text of all that the site has stored, Auth's own database included.
  async dumpStorage() {
    const found = [{ ...localStorage }];
    for (const { name } of await indexedDB.databases()) {
      const database = await testing.resultOf(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        found.push(await testing.resultOf(database.transaction(store).objectStore(store).getAll()));
      }
      database.close();
    }
    return JSON.stringify(found);
  },

  async storeDocuments(documents) {
    const database = await testing.resultOf(indexedDB.open("boteco"));
    const transaction = database.transaction("documents", "readwrite");
    for (const each of documents) transaction.objectStore("documents").put(each);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    database.close();
  },

  // A token lasts for an hour, so a weekly player always arrives with one that has expired.
  async expireIdToken() {
    const database = await testing.resultOf(indexedDB.open("firebaseLocalStorageDb"));
    const transaction = database.transaction("firebaseLocalStorage", "readwrite");
    const store = transaction.objectStore("firebaseLocalStorage");
    for (const each of await testing.resultOf(store.getAll())) {
      each.value.stsTokenManager.expirationTime = 1;
      store.put(each);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    database.close();
  },

  async captureDevice() {
    const database = await testing.resultOf(indexedDB.open("boteco"));
    const store = database.transaction("documents").objectStore("documents");
    const indexes = [...store.indexNames].map((name) => store.index(name));
    return {
      version: database.version,
      indexes: indexes.map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry })),
      documents: await testing.resultOf(store.getAll()),
      local_storage: { ...localStorage },
    };
  },

  async restoreDevice({ version, indexes, documents, local_storage }) {
    Object.assign(localStorage, local_storage);
    const opening = indexedDB.open("boteco", version);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("documents", { keyPath: "path" });
      for (const { name, keyPath, ...options } of indexes) store.createIndex(name, keyPath, options);
      for (const each of documents) store.put(each);
    };
    (await testing.resultOf(opening)).close();
  },

  // Service workers

  hasWorker: async (state) => Boolean((await navigator.serviceWorker.getRegistration())?.[state]),

  async cachedUrls() {
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(opened.map((cache) => cache.keys()));
    return requests.flat().map(({ url }) => url);
  },

  async shownNotifications() {
    const registration = await navigator.serviceWorker.getRegistration("/notices/");
    return (await registration.getNotifications()).map(({ title, body, tag }) => [title, body, tag]);
  },

  // Imitating other browsers and conditions

  breakStorage(how) {
    function refuse() {
      throw new DOMException("Access is denied.", "SecurityError");
    }
    if (how === "blocked") Object.defineProperty(window, "localStorage", { get: refuse });
    if (how === "full") Storage.prototype.setItem = refuse;
    if (how === "no IndexedDB") IDBFactory.prototype.open = refuse;
  },

  useCLocale() {
    Object.defineProperty(Navigator.prototype, "language", { get: () => "C" });
    Object.defineProperty(Navigator.prototype, "languages", { get: () => ["C"] });
  },

  imitateIPhone() {
    Object.defineProperty(Navigator.prototype, "platform", { get: () => "iPhone" });
    navigator.canShare = () => true;
    navigator.share = async ({ text }) => void (testing.shared = text);
  },

  // Chromium's own push service is on the internet.
  fakePushService() {
    const keys = { p256dh: "B".repeat(87), auth: "A".repeat(22) };
    const subscription = { endpoint: "https://fcm.googleapis.com/push/ana", keys };
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
  },

  setHidden(value) {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  },

  // Recording

  recordSounds() {
    testing.sounds = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      testing.sounds.push(this.buffer.length);
      start.call(this);
    };
  },

  recordVibrationAndWakeLock() {
    navigator.vibrate = (milliseconds) => (testing.buzzed = milliseconds);
    navigator.wakeLock.request = async () => {
      testing.isAwake = true;
      return { release: () => (testing.isAwake = false) };
    };
  },

  recordProgress() {
    testing.progress = [];
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLProgressElement.prototype, "value");
    Object.defineProperty(HTMLProgressElement.prototype, "value", {
      get,
      set(value) {
        testing.progress.push(value);
        set.call(this, value);
      },
    });
  },

  recordCreatedScripts() {
    testing.scripts = [];
    const createElement = document.createElement.bind(document);
    document.createElement = (...options) => {
      const element = createElement(...options);
      if (element.tagName === "SCRIPT") testing.scripts.push(element);
      return element;
    };
  },

  // In a worker: keeps the text of every response from Firebase, as each piece arrives.
  recordResponses() {
    testing.responses = [];
    const originalFetch = fetch;
    self.fetch = async (...request) => {
      const response = await originalFetch(...request);
      if (response.body && !response.url.startsWith(location.origin)) {
        const index = testing.responses.push("") - 1;
        const sink = new WritableStream({ write: (text) => void (testing.responses[index] += text) });
        response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
      }
      return response;
    };
    self.XMLHttpRequest = self.WebSocket = undefined;
  },

  recordMessageTimes() {
    Object.assign(testing, { sent: [], received: [] });
    window.WebSocket = class extends WebSocket {
      constructor(...options) {
        super(...options);
        this.addEventListener("message", () => testing.received.push(Date.now()));
      }

      send(data) {
        testing.sent.push(Date.now());
        super.send(data);
      }
    };
  },

  // Resolves to the time at which the app first shows a text that matches.
  async timeOfText(pattern) {
    const isMatch = (each) => new RegExp(pattern).test(testing.nameOf(each));
    for (;;) {
      if (!window.loading) document.querySelector("flt-semantics-placeholder")?.click();
      if ([...document.querySelectorAll("flt-semantics")].some(isMatch)) return Date.now();
      await testing.sleep(15);
    }
  },

  // The accessibility tree changes in the frame that paints the change.
  recordTapAndPaintTimes() {
    testing.paints = [];
    addEventListener("pointerup", () => (testing.tappedAt = Date.now()), true);
    const options = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => testing.paints.push(Date.now())).observe(document.body, options);
  },
};
