import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseLanguage, translate } from "../common/language.js";
import { readProfile, updateProfile, useStorage } from "../common/storage.js";
import { fakeStorage, setGlobals } from "./fakes.js";

const STRINGS = { en: { hello: "Hello, {name}" }, pt: { hello: "Olá, {name}" }, fr: {} };

test("values are written, listed and removed in the format of Flutter's preferences", () => {
  setGlobals({ localStorage: fakeStorage({ "boteco.deck.other": "1" }) });
  useStorage({ key: "boteco.deck.a", value: "text" });
  assert.equal(globalThis.localStorage["flutter.boteco.deck.a"], '"text"');
  assert.deepEqual(useStorage({ prefix: "boteco.deck." }), { value: '["boteco.deck.a"]' });
  assert.deepEqual(useStorage({ key: "boteco.deck.a", value: null }), { value: "null" });
});

test("updating the profile keeps its other fields", () => {
  setGlobals({ localStorage: fakeStorage() });
  updateProfile({ sound: false });
  updateProfile({ name: "Ana" });
  assert.deepEqual(readProfile(), { sound: false, name: "Ana" });
});

test("blocked storage is an error, and a blocked or corrupt profile is empty", () => {
  setGlobals({ localStorage: undefined });
  assert.ok(useStorage({ key: "boteco.profile" }).error);
  assert.deepEqual(readProfile(), {});
  setGlobals({ localStorage: fakeStorage({ "flutter.boteco.profile": '"{"' }) });
  assert.deepEqual(readProfile(), {});
});

test("the language is the player's choice, then the browser's, then English", () => {
  setGlobals({ localStorage: fakeStorage(), navigator: { languages: ["de"] } });
  assert.equal(chooseLanguage(STRINGS), "en");
  setGlobals({ navigator: { languages: ["de", "pt-BR", "en"] } });
  assert.equal(chooseLanguage(STRINGS), "pt");
  updateProfile({ language: "fr" });
  assert.equal(chooseLanguage(STRINGS), "fr");
});

test("a name is never read as a template", () => {
  setGlobals({ localStorage: fakeStorage(), navigator: { languages: ["pt"] } });
  assert.equal(translate(STRINGS, "hello", { name: "$& {name}" }), "Olá, $& {name}");
  assert.equal(translate(STRINGS, "unknown"), undefined);
});
