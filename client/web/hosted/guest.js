// The landing page's connection to the function. It is a bundle of its own, so that the name
// field does not wait for the Firebase SDK.

import { initializeApp } from "firebase/app";

import { useStorage } from "../common/storage.js";
import { Account, SIGN_OUT_REASON_KEY } from "./account.js";
import { createFunctionCaller } from "./project.js";

// Returns a function that posts a command. The SDK stores the guest under `appName`, where the
// app finds it later.
export function connectAsGuest(project, appName, fetchAppCheckToken) {
  const account = new Account(initializeApp(project.config, appName), project.isEmulated);
  const post = createFunctionCaller(project, account.authorization, () => fetchAppCheckToken(project));
  let signingIn;
  return async (command) => {
    signingIn ??= account.signIn();
    await signingIn.catch((error) => {
      signingIn = null;
      throw error;
    });
    return post(command);
  };
}

// Does the same for a user who is stored already, and never makes a guest in their place.
export async function connectAs(uid, project, appName, fetchAppCheckToken) {
  const account = new Account(initializeApp(project.config, appName), project.isEmulated);
  const { isSignedIn, lost } = await account.restore(uid);
  // The SDK erases a user whom Auth rejects, so the app could not find out why.
  if (lost) useStorage({ key: SIGN_OUT_REASON_KEY, value: lost });
  if (!isSignedIn) throw new Error("The stored user is gone.");
  return createFunctionCaller(project, account.authorization, () => fetchAppCheckToken(project));
}
