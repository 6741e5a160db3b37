import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../common/push-worker.js", import.meta.url), "utf8");
const [CHROME, SAFARI] = ["Chrome/140 Safari/537", "Version/18 Safari/604"];

// Every page was loaded at table A, which is all that its `url` ever says.
function page(table, visibilityState = "visible") {
  return {
    url: "https://boteco.test/t/A",
    table,
    visibilityState,
    focus() {
      this.isFocused = true;
    },
    postMessage(message, ports) {
      if (message.type === "open-table") this.table = message.table;
      else if (table !== "frozen") ports[0].postMessage(message.table === table);
    },
  };
}

function startWorker(pages, userAgent = CHROME) {
  const [listeners, shown, opened] = [{}, [], []];
  const open = () => shown.filter((each) => !each.isClosed);
  runInNewContext(SOURCE, {
    URLSearchParams,
    MessageChannel,
    setTimeout,
    location: { search: "?waiting=Your turn" },
    navigator: { userAgent },
    addEventListener: (type, listener) => (listeners[type] = listener),
    clients: { matchAll: async () => pages, openWindow: async (url) => opened.push(url) },
    registration: {
      getNotifications: async () => open(),
      async showNotification(_title, options) {
        const notification = { ...options, close: () => (notification.isClosed = true) };
        shown.push(notification);
      },
    },
  });
  const fire = (type, event) => new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
  return {
    shown,
    opened,
    tables: () => open().map(({ data }) => data.table),
    push: (table) => fire("push", { data: { json: () => ({ reason: "waiting", table }) } }),
    tap: () => fire("notificationclick", { notification: open()[0] }),
  };
}

test("a notice is shown unless a visible page is at its table now", async () => {
  const worker = startWorker([page("B"), page("C", "hidden")]);
  for (const table of "ABC") await worker.push(table);
  assert.deepEqual(worker.tables(), ["A", "C"]);
  assert.equal(worker.shown.length, 2);
});

test("Safari shows every notice, and keeps one for each table that is out of sight", async () => {
  const worker = startWorker([page("B")], SAFARI);
  for (const table of "AAB") await worker.push(table);
  assert.equal(worker.shown.length, 3);
  assert.deepEqual(worker.tables(), ["A"]);
});

test("a tap goes to the table's tab, or else to the last one used, or else to a new one", async () => {
  for (const [tables, chosen] of [[["B", "A"], 1], [["frozen", "B"], 0], [[], -1]]) {
    const pages = tables.map((table) => page(table, "hidden"));
    const worker = startWorker(pages);
    await worker.push("A");
    await worker.tap();
    assert.equal(pages.findIndex((each) => each.isFocused && each.table === "A"), chosen);
    assert.deepEqual(worker.opened, pages.length ? [] : ["/t/A"]);
    assert.deepEqual(worker.tables(), []);
  }
});
