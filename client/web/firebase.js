// The official Firebase SDK, for backends/browser.py. Everything crosses as JSON text, and a
// failure is an `error` in it, so that Python handles no JavaScript object.

import { deleteApp, getApps, initializeApp } from "firebase/app";
import { CustomProvider, initializeAppCheck } from "firebase/app-check";
// This build of Auth needs no DOM, which a worker lacks.
import * as auth from "firebase/auth/web-extension";
import * as firestore from "firebase/firestore";
import * as functions from "firebase/functions";

const fetchJson = async (url) => (await fetch(url)).json();

function toText(value) {
  return JSON.stringify(value, function (key, plain) {
    return this[key] instanceof firestore.Timestamp ? this[key].toDate().toISOString() : plain;
  });
}

function errorText({ code, message, details }) {
  return toText({ error: { status: String(code).split("/").pop(), message, code: details?.code } });
}

const answering = (work) => (text) =>
  work(JSON.parse(text)).then((result) => toText({ result: result ?? {} }), errorText);

// reCAPTCHA needs the page, so the page fetches App Check's tokens.
function tokenFromPage(appCheck) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.token ? resolve(data) : reject(new Error(data.error)));
    postMessage({ appCheck }, [port2]);
  });
}

async function openApp(name) {
  const [config, settings] = await Promise.all(
    ["/__/firebase/init.json", "/settings.json"].map(fetchJson),
  );
  const isEmulated = config.projectId.startsWith("demo-");
  const region = isEmulated ? "us-central1" : settings.region;
  const known = getApps().find((each) => each.name === name);
  if (known) return [known, region];

  const app = initializeApp(config, name);
  if (settings.recaptcha_site_key) {
    const getToken = () => tokenFromPage({ config, siteKey: settings.recaptcha_site_key });
    initializeAppCheck(app, { provider: new CustomProvider({ getToken }) });
  }
  const users = auth.initializeAuth(app, { persistence: auth.indexedDBLocalPersistence });
  if (isEmulated) {
    auth.connectAuthEmulator(users, "http://127.0.0.1:9099", { disableWarnings: true });
    firestore.connectFirestoreEmulator(firestore.getFirestore(app), "127.0.0.1", 8080);
    functions.connectFunctionsEmulator(functions.getFunctions(app, region), "127.0.0.1", 5001);
  }
  return [app, region];
}

export async function connect(name) {
  const [app, region] = await openApp(name);
  const users = auth.getAuth(app);
  const database = firestore.getFirestore(app);
  const command = functions.httpsCallable(functions.getFunctions(app, region), "command");

  // Each of these answers with who the user then is: a new guest, if nobody.
  const account = (work) =>
    answering(async (fields) => {
      await users.authStateReady();
      await work(fields);
      const { uid, email } = users.currentUser ?? (await auth.signInAnonymously(users)).user;
      return { uid, email };
    });

  const listen = (source, path, read, tell) =>
    firestore.onSnapshot(
      source,
      { includeMetadataChanges: true },
      (snapshot) => {
        const cached = snapshot.metadata.fromCache;
        tell(toText({ result: { path, data: read(snapshot), cached } }));
      },
      (error) => tell(errorText(error)),
    );

  return {
    sign_in: account(() => {}),
    add_email: account(({ email, password }) =>
      auth.linkWithCredential(users.currentUser, auth.EmailAuthProvider.credential(email, password)),
    ),
    sign_in_with_email: account(({ email, password }) =>
      auth.signInWithEmailAndPassword(users, email, password),
    ),
    sign_out: account(() => auth.signOut(users)),
    reset_password: account(({ email }) => auth.sendPasswordResetEmail(users, email)),
    close: answering(() => deleteApp(app)),
    send: answering(async (data) => (await command(data)).data),
    watch: (path, tell) => listen(firestore.doc(database, path), path, (it) => it.data(), tell),
    watch_list(name, limit, tell) {
      const mine = firestore.where("members", "array-contains", users.currentUser.uid);
      const unfinished = firestore.where("status", "in", ["lobby", "playing"]);
      const query = firestore.query(
        firestore.collection(database, name === "listings" ? name : "tables"),
        ...{ tables: [mine], open_tables: [mine, unfinished], listings: [] }[name],
        firestore.orderBy("updated_at", "desc"),
        firestore.limit(limit),
      );
      return listen(query, name, (it) => it.docs.map((each) => each.data()), tell);
    },
  };
}
