import assert from "node:assert/strict";
import { test } from "node:test";

import { browserKind } from "../common/transfer.js";

const IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15";
const MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.5 Safari/605.1.15";
const CHROME = "AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36";

for (const [name, kind, userAgent, standalone, maxTouchPoints = 5] of [
  ["Safari on an iPhone", "ios", `${IPHONE} Version/18.5 Mobile/15E148 Safari/604.1`, false],
  ["an iPad, which says that it is a Mac,", "ios", MAC, false],
  ["a Mac", "other", MAC, false, 0],
  ["a home-screen app", "other", `${IPHONE} Mobile/15E148`, true],
  ["an iPhone app's web view", "in_app", `${IPHONE} Mobile/15E148`, false],
  ["Instagram", "in_app", `${IPHONE} Mobile/15E148 Safari/604.1 Instagram 390.0`, false],
  ["an Android app's web view", "in_app", `Mozilla/5.0 (Linux; Android 15; wv) ${CHROME}`],
  ["Chrome on Android", "other", `Mozilla/5.0 (Linux; Android 10; K) ${CHROME}`],
]) {
  const navigator = { userAgent, standalone, maxTouchPoints };
  test(`${name} is ${kind}`, () => assert.equal(browserKind(navigator), kind));
}
