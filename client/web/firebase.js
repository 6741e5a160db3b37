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
  return {
    sign_in: answering(async () => {
      await users.authStateReady();
      return { uid: (users.currentUser ?? (await auth.signInAnonymously(users)).user).uid };
    }),
    close: answering(() => deleteApp(app)),
    send: answering(async (data) => (await command(data)).data),
    watch: (path, tell) =>
      firestore.onSnapshot(
        firestore.doc(database, path),
        { includeMetadataChanges: true },
        (snapshot) =>
          tell(toText({ result: { path, data: snapshot.data(), cached: snapshot.metadata.fromCache } })),
        (error) => tell(errorText(error)),
      ),
  };
}
