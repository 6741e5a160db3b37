// An iPhone's home-screen app and a chat's own browser each have their own storage, and so their
// own guest. This helps a player to take their identity from one to another with a device link.

import { onPythonEvent } from "./python-events.js";
import { readProfile } from "./storage.js";
import { navigate } from "./util.js";

const IN_APP = /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Snapchat|musical_ly/;

// An iPad says that it is a Mac. On iOS, an app's own browser leaves "Safari" out of its name.
export function browserKind({ userAgent, standalone, maxTouchPoints } = navigator) {
  if (standalone) return "other";
  const isIos = /iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  if (IN_APP.test(userAgent) || (isIos && !userAgent.includes("Safari"))) return "in_app";
  return isIos ? "ios" : "other";
}

export function setUpTransfer() {
  // A home-screen app that has just been added asks for the link before it makes a new player.
  if (navigator.standalone && location.pathname === "/" && !readProfile().name?.trim()) {
    history.replaceState(null, "", "/device");
  }
  // iOS reads the clipboard only inside a tap.
  onPythonEvent("paste_link", async () => {
    const text = await navigator.clipboard?.readText().catch(() => "");
    navigate(text?.match(/\/device\/[\w-]+/)?.[0] ?? "/device?pasted=nothing");
  });
}
