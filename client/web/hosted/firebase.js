// The Firebase SDK, for backends/browser.py. Arguments and results are JSON text, with `error` in
// place of `result` for a failure, so that Python handles no JavaScript object.

import { deleteApp, initializeApp } from "firebase/app";
import { CustomProvider, getToken, initializeAppCheck } from "firebase/app-check";
import { doc, Timestamp } from "firebase/firestore";

import { Account, SIGN_OUT_REASON_KEY } from "./account.js";
import { askPage } from "./ask-page.js";
import { Listeners } from "./listeners.js";
import { createFunctionCaller, readProject, refreshProject } from "./project.js";
import { listQuery } from "./queries.js";

const connections = new Map();

function toJson(value) {
  return JSON.stringify(value, function (key, converted) {
    return this[key] instanceof Timestamp ? this[key].toDate().toISOString() : converted;
  });
}

// Only Firebase's own errors have a string as their code. The others come from `fetch`.
function errorToJson({ code, message }) {
  const status = typeof code === "string" ? code.split("/").pop() : "network-request-failed";
  return toJson({ error: { status, message } });
}

const forPython = (operation) => (request) =>
  operation(JSON.parse(request)).then((result) => toJson({ result: result ?? {} }), errorToJson);

// reCAPTCHA needs a DOM, so the page fetches App Check's tokens.
function openAppCheck(app, project) {
  const provider = new CustomProvider({ getToken: () => askPage({ appCheck: project }) });
  return initializeAppCheck(app, { provider });
}

// The landing page may have been the one to learn why Auth rejected the stored user.
async function signIn(account) {
  const key = SIGN_OUT_REASON_KEY;
  const reading = askPage({ storage: { key } }).then(({ value }) => JSON.parse(value), () => null);
  const [user, lost] = await Promise.all([account.signIn(), reading]);
  if (lost) await askPage({ storage: { key, value: null } });
  return { ...user, lost: user.lost ?? lost };
}

// The SDK stores a user under each `appName`.
export async function connect(appName) {
  if (!connections.has(appName)) {
    const project = await readProject();
    // Another call may have connected meanwhile.
    if (!connections.has(appName)) connections.set(appName, createConnection(appName, project));
  }
  return connections.get(appName);
}

function createConnection(appName, project) {
  const app = initializeApp(project.config, appName);
  // The site may have got its key since this device cached the settings, and Firestore may now
  // demand tokens. Its SDK starts to send them whenever App Check is opened.
  let appCheck;
  const ensureAppCheck = () => (appCheck ||= project.siteKey && openAppCheck(app, project));
  const refreshSettings = () => refreshProject(project).then(ensureAppCheck).catch(console.warn);
  ensureAppCheck();
  refreshSettings();
  const account = new Account(app, project.isEmulated);
  const listeners = new Listeners(app, project.isEmulated);
  const senderWith = (getAuthorization) =>
    forPython(createFunctionCaller(project, getAuthorization, async () => getToken(ensureAppCheck())));

  const listen = (source, path, readData, callback) =>
    listeners.add(
      source,
      (snapshot) => callback(toJson({ result: { path, data: readData(snapshot) } })),
      (error) => {
        if (error.code === "permission-denied") refreshSettings();
        callback(errorToJson(error));
      },
    );

  return {
    sign_in: forPython(() => signIn(account)),
    add_email: forPython(({ email, password }) => account.addEmail(email, password)),
    sign_in_with_email: forPython(({ email, password }) => account.signInWithEmail(email, password)),
    sign_in_with_token: forPython(({ token }) => account.signInWithToken(token)),
    sign_out: forPython(() => account.signOut()),
    reset_password: forPython(({ email }) => account.resetPassword(email)),
    verify: forPython(account.verify),
    set_profile: forPython(account.setProfile),
    user_changed: forPython(() => account.waitForChange()),
    send: senderWith(account.authorization),
    send_as_former: senderWith(account.formerGuestAuthorization),
    close: forPython(async () => connections.delete(appName) && deleteApp(app)),
    watch(path, callback) {
      return listen(doc(listeners.database, path), path, (snapshot) => snapshot.data(), callback);
    },
    watch_list(name, limit, callback) {
      const query = listQuery(listeners.database, name, account.uid, limit);
      return listen(query, name, ({ docs }) => docs.map((each) => each.data()), callback);
    },
  };
}
