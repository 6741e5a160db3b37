// The official Firebase SDK, for backends/browser.py. Everything crosses as JSON text, and a
// failure is an `error` in it, so that Python handles no JavaScript object.

import { deleteApp, initializeApp } from "firebase/app";
import { CustomProvider, getToken, initializeAppCheck } from "firebase/app-check";
import * as firestore from "firebase/firestore";

import { Account } from "./account.js";
import { askPage } from "./ask-page.js";
import { Listeners } from "./listeners.js";

// A cold function can take many seconds. Python resends long before this.
const CALL_MILLISECONDS = 40_000;
const connections = new Map();

const fetchJson = async (url) => (await fetch(url)).json();

function toText(value) {
  return JSON.stringify(value, function (key, plain) {
    return this[key] instanceof firestore.Timestamp ? this[key].toDate().toISOString() : plain;
  });
}

// Only Firebase's own errors have a code in words; `fetch` fails without one.
function errorText({ code, message }) {
  const status = typeof code === "string" ? code.split("/").pop() : "network-request-failed";
  return toText({ error: { status, message } });
}

const answering = (work) => (text) =>
  work(JSON.parse(text)).then((result) => toText({ result: result ?? {} }), errorText);

// reCAPTCHA needs the page, so the page fetches App Check's tokens.
function openAppCheck(app, config, siteKey) {
  const provider = new CustomProvider({ getToken: () => askPage({ appCheck: { config, siteKey } }) });
  return initializeAppCheck(app, { provider });
}

export async function connect(name) {
  if (!connections.has(name)) {
    const urls = ["/__/firebase/init.json", "/settings.json"];
    const [config, settings] = await Promise.all(urls.map(fetchJson));
    if (!connections.has(name)) connections.set(name, open(name, config, settings));
  }
  return connections.get(name);
}

function open(name, config, { region, recaptcha_site_key: siteKey }) {
  const app = initializeApp(config, name);
  const isEmulated = config.projectId.startsWith("demo-");
  const appCheck = siteKey && openAppCheck(app, config, siteKey);
  const account = new Account(app, isEmulated);
  const listeners = new Listeners(app, isEmulated);
  const commandUrl = isEmulated
    ? `http://127.0.0.1:5001/${config.projectId}/us-central1/command`
    : `https://${region}-${config.projectId}.cloudfunctions.net/command`;

  // Not the SDK's callable, which reports a lost connection and a server's fault alike.
  async function send(data, isTokenInDoubt = false) {
    const bearer = await account.bearer(isTokenInDoubt);
    const headers = { "Content-Type": "application/json", Authorization: bearer };
    const proof = appCheck && (await getToken(appCheck).catch(() => null));
    if (proof) headers["X-Firebase-AppCheck"] = proof.token;
    const request = { method: "POST", headers, body: JSON.stringify({ data }) };
    const signal = AbortSignal.timeout(CALL_MILLISECONDS);
    const reply = await fetch(commandUrl, { ...request, signal });
    if (reply.status === 401 && !isTokenInDoubt) return send(data, true);
    return { status: reply.status, body: await reply.text() };
  }

  const listen = (source, path, read, tell) =>
    listeners.add(
      source,
      (snapshot) => tell(toText({ result: { path, data: read(snapshot) } })),
      (error) => tell(errorText(error)),
    );

  return {
    sign_in: answering(() => account.signIn()),
    add_email: answering(({ email, password }) => account.addEmail(email, password)),
    sign_in_with_email: answering(({ email, password }) => account.useEmail(email, password)),
    sign_out: answering(() => account.signOut()),
    reset_password: answering(({ email }) => account.resetPassword(email)),
    rename: answering((fields) => account.rename(fields.name)),
    user_changed: answering(() => account.changed()),
    send: answering(send),
    close: answering(async () => connections.delete(name) && deleteApp(app)),
    watch: (path, tell) =>
      listen(firestore.doc(listeners.database, path), path, (it) => it.data(), tell),
    watch_list(list, limit, tell) {
      const mine = firestore.where("members", "array-contains", account.uid);
      const unfinished = firestore.where("status", "in", ["lobby", "playing"]);
      const query = firestore.query(
        firestore.collection(listeners.database, list === "listings" ? list : "tables"),
        ...{ tables: [mine], open_tables: [mine, unfinished], listings: [] }[list],
        firestore.orderBy("updated_at", "desc"),
        firestore.limit(limit),
      );
      return listen(query, list, (it) => it.docs.map((each) => each.data()), tell);
    },
  };
}
