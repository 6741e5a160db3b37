// Sounds, and the signs that it is the player's turn: the tab's title and icon, and a vibration.

import { onPythonEvent, replyToPython } from "./python-events.js";

const VIBRATION_MILLISECONDS = 120;

// Web Audio mixes with the player's music, and obeys an iPhone's mute switch.
export function setUpSounds() {
  let audio;
  const buffers = {};

  async function download(name) {
    const response = await fetch(`/sounds/${name}.wav`);
    return audio.decodeAudioData(await response.arrayBuffer());
  }

  // iOS lets audio start only inside a tap.
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), true);
  }
  // Phones leave the sound to a shared screen only while that screen says that it can play it.
  onPythonEvent("check_sound", () => {
    const path = location.pathname;
    function report() {
      const can_play = audio.state === "running" ? "yes" : "no";
      if (location.pathname === path) replyToPython("sound", { can_play });
    }
    (audio ??= new AudioContext()).onstatechange = report;
    report();
    audio.resume();
  });
  onPythonEvent("cue", async ({ sound }) => {
    if (!sound || audio?.state !== "running") return;
    buffers[sound] ??= await download(sound);
    const source = new AudioBufferSourceNode(audio, { buffer: buffers[sound] });
    source.connect(audio.destination);
    source.start();
  });
}

export function setUpTurnAlerts() {
  const icon = document.querySelector("link[rel=icon]");
  const normal = { title: document.title, icon: icon.href };
  let turn = {};

  function updateTab() {
    const showsTurn = document.hidden && turn.title && location.pathname.includes(turn.table);
    document.title = showsTurn ? turn.title : normal.title;
    icon.href = showsTurn ? "/icons/your-turn.svg" : normal.icon;
  }

  onPythonEvent("cue", (cue) => {
    if (cue.table) {
      turn = cue;
      updateTab();
    }
    if (cue.buzz) navigator.vibrate?.(VIBRATION_MILLISECONDS);
  });
  document.addEventListener("visibilitychange", updateTab);
}
