// The landing page's commands, which are sent as the user that the app will be.

import { readStored, useStorage } from "../common/storage.js";
import { createElement } from "../common/util.js";
import { createCommandSender, randomId } from "./commands.js";
import { fetchAppCheckToken } from "./loader.js";
import { readProject } from "./project.js";
import { CREDENTIAL_KEY } from "./returning.js";

const loadSdk = () => Promise.all([import(`/${BUILD.app}/guest.js`), readProject()]);

export const sendAsGuest = createCommandSender(async () => {
  const credential = readStored(CREDENTIAL_KEY) || randomId();
  useStorage({ key: CREDENTIAL_KEY, value: credential });
  const [sdk, project] = await loadSdk();
  return sdk.connectAsGuest(project, credential, fetchAppCheckToken);
});

// Resolves to a function that sends commands, or rejects if that user is no longer signed in.
export async function connectAs(uid) {
  const [sdk, project] = await loadSdk();
  const post = await sdk.connectAs(uid, project, readStored(CREDENTIAL_KEY), fetchAppCheckToken);
  return createCommandSender(async () => post);
}

// Signing in and the first command or listener each wait for the one before. Their hosts' TCP and
// TLS handshakes need not.
export async function preconnect() {
  const { authOrigins, commandUrl, firestoreOrigin } = await readProject();
  const add = (fields) => document.head.append(createElement("link", { rel: "preconnect", ...fields }));
  for (const href of [...authOrigins, commandUrl]) add({ href, crossOrigin: "anonymous" });
  add({ href: firestoreOrigin }); // Its requests carry credentials, so use other connections.
}
