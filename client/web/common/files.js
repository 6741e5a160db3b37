// Saving a file, and sharing a picture.

import { closeOnBack } from "../patches/history.js";
import { onPythonEvent } from "./python-events.js";
import { createElement } from "./util.js";

export function setUpFiles() {
  onPythonEvent("save", (details) => downloadLink(textFile(details)).click());
  // iOS saves and shares only inside a tap, so these two open a dialog that asks for another tap.
  onPythonEvent("offer", (details) => showDialog(downloadLink(textFile(details), details.offer)));
  onPythonEvent("picture", showPictureDialog);
}

function textFile({ name, text }) {
  return new File([text], name, { type: name.endsWith(".csv") ? "text/csv" : "application/json" });
}

function downloadLink(file, text) {
  return createElement("a", { href: URL.createObjectURL(file), download: file.name, text });
}

// Any click closes the dialog, and so does Back.
function showDialog(...children) {
  const dialog = createElement("dialog", {
    onclick: () => dialog.close(),
    onclose: () => dialog.remove(),
  });
  dialog.append(...children);
  document.body.appendChild(dialog).showModal();
  closeOnBack(dialog);
}

// Flutter's WebAssembly renderer pads every screenshot to the size of the window.
async function cropScreenshot(base64, width, height) {
  const padded = createElement("img", { src: `data:image/png;base64,${base64}` });
  await padded.decode();
  const canvas = createElement("canvas", { width, height });
  canvas.getContext("2d").drawImage(padded, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function showPictureDialog({ name, text, png, width, height, ...labels }) {
  const file = new File([await cropScreenshot(png, width, height)], name, { type: "image/png" });
  const files = [file];
  // An action fails when the player cancels it, which needs no message.
  const button = (textContent, action) =>
    createElement("button", { textContent, onclick: () => action?.().catch(() => {}) });
  const choices = [
    navigator.canShare?.({ files }) && button(labels.button, () => navigator.share({ files, text })),
    downloadLink(file, labels.save),
    navigator.clipboard && button(labels.copy, () => navigator.clipboard.writeText(text)),
  ];
  const preview = createElement("img", { src: URL.createObjectURL(file), alt: text });
  showDialog(preview, ...choices.filter(Boolean), button(labels.close));
}
