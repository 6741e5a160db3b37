// The official Firebase SDK, for backends/browser.py. Everything crosses as JSON text, and a
// failure is an `error` in it, so that Python handles no JavaScript object.

import { deleteApp, initializeApp } from "firebase/app";
import { CustomProvider, getToken, initializeAppCheck } from "firebase/app-check";
import * as firestore from "firebase/firestore";

import { Account } from "./account.js";
import { askPage } from "./ask-page.js";
import { Listeners } from "./listeners.js";
import { caller, readProject } from "./project.js";

const connections = new Map();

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
function openAppCheck(app, project) {
  const provider = new CustomProvider({ getToken: () => askPage({ appCheck: project }) });
  return initializeAppCheck(app, { provider });
}

export async function connect(name) {
  if (!connections.has(name)) {
    const project = await readProject();
    if (!connections.has(name)) connections.set(name, open(name, project));
  }
  return connections.get(name);
}

function open(name, project) {
  const app = initializeApp(project.config, name);
  const appCheck = project.siteKey && openAppCheck(app, project);
  const account = new Account(app, project.isEmulated);
  const listeners = new Listeners(app, project.isEmulated);
  const sendWith = (bearer) => answering(caller(project, bearer, () => getToken(appCheck)));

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
    verify: answering(account.verify),
    set_profile: answering(account.setProfile),
    user_changed: answering(() => account.changed()),
    send: sendWith(account.bearer),
    send_as_former: sendWith(account.formerBearer),
    close: answering(async () => connections.delete(name) && deleteApp(app)),
    watch: (path, tell) =>
      listen(firestore.doc(listeners.database, path), path, (it) => it.data(), tell),
    watch_list(list, limit, tell) {
      const mine = firestore.where("members", "array-contains", account.uid);
      const unfinished = firestore.where("status", "in", ["lobby", "playing"]);
      const query = firestore.query(
        firestore.collection(listeners.database, list.replace("open_", "")),
        ...{ tables: [mine], open_tables: [mine, unfinished], listings: [], clubs: [mine] }[list],
        firestore.orderBy("updated_at", "desc"),
        firestore.limit(limit),
      );
      return listen(query, list, (it) => it.docs.map((each) => each.data()), tell);
    },
  };
}
