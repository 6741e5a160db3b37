import assert from "node:assert/strict";
import { test } from "node:test";

import { monitorConnection } from "../local/connection.js";
import { dispatchPythonEvent } from "../common/python-events.js";
import { advance, fakeStorage, setGlobals } from "./fakes.js";

class FakeSocket extends EventTarget {
  static OPEN = 1;
  readyState = FakeSocket.OPEN;
  sent = [];

  send(data) {
    this.sent.push(data);
  }

  close() {
    this.readyState = 3;
    this.dispatchEvent(new Event("close"));
  }
}

// Returns a page that has connected and been painted.
function openPage(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const window = new EventTarget();
  const page = { isReachable: true, status: null, notes: [], reloads: 0 };
  const banner = { hidden: true };
  let ticks = 0;
  setGlobals({
    WebSocket: FakeSocket,
    sessionStorage: fakeStorage(),
    performance: { now: () => ticks++ },
    location: { reload: () => page.reloads++ },
    addEventListener: (type, listener) => window.addEventListener(type, listener),
    dispatchEvent: (event) => window.dispatchEvent(event),
    fetch: () => (page.isReachable ? Promise.resolve({}) : Promise.reject(new TypeError())),
  });
  monitorConnection({
    banner,
    cover: { hidden: false },
    showStatus(key) {
      page.status = key;
      banner.hidden = !key;
    },
    showNote: (key) => page.notes.push(key),
  });
  page.connect = () => {
    page.socket = new WebSocket();
    page.socket.send("register");
    page.socket.dispatchEvent(new Event("message"));
    dispatchPythonEvent("boteco:painted");
  };
  page.tap = () => {
    window.dispatchEvent(new Event("pointerup"));
    page.socket.send("tap");
  };
  page.connect();
  return page;
}

test("a tap with no reply is no fault while the server can be reached", async (t) => {
  const page = openPage(t);
  page.tap();
  await advance(t, 12_000);
  assert.deepEqual([page.status, page.socket.readyState], [null, FakeSocket.OPEN]);
});

test("an idle page notices that the server cannot be reached", async (t) => {
  const page = openPage(t);
  page.isReachable = false;
  await advance(t, 5000);
  assert.equal(page.status, "status.offline");
});

test("a dead socket is closed once the server is back, and its lost tap is reported", async (t) => {
  const page = openPage(t);
  page.isReachable = false;
  page.tap();
  await advance(t, 500);
  assert.equal(page.status, "status.sending");
  page.isReachable = true;
  await advance(t, 1500);
  assert.notEqual(page.socket.readyState, FakeSocket.OPEN);
  page.connect();
  assert.deepEqual([page.status, page.notes], [null, ["status.not_sent_again"]]);
});

test("a tap that is answered late is not reported as lost", async (t) => {
  const page = openPage(t);
  page.isReachable = false;
  page.tap();
  await advance(t, 500);
  page.socket.dispatchEvent(new Event("message"));
  dispatchPythonEvent("boteco:painted");
  assert.deepEqual([page.status, page.notes], [null, []]);
});

test("after another tab has written to storage, the page reloads in place of reconnecting", (t) => {
  const page = openPage(t);
  globalThis.dispatchEvent(new Event("storage"));
  page.tap();
  assert.deepEqual([page.reloads, page.socket.sent], [0, ["register", "tap"]]);
  page.socket.close();
  page.connect();
  assert.deepEqual([page.reloads, page.socket.sent], [1, []]);
});
