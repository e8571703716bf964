// For someone whose hands are on a cube: a screen that stays awake, and a voice.

import { pause } from "../api.js";
import { h } from "../dom.js";

const SLOWEST_MS_A_LETTER = 120;

/** For as long as this page is in sight. */
export function keepAwake() {
  if (!navigator.wakeLock) return keepAwakeByVideo();
  // The browser lets go whenever the page is hidden, and may refuse, as when the battery is low.
  const hold = () => document.hidden || navigator.wakeLock.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", hold);
  addEventListener("click", hold, { once: true }); // Safari waits for one
  hold();
}

/** There is no wake lock without HTTPS, but no phone sleeps during a video with a sound track. */
function keepAwakeByVideo() {
  const video = h("video", { class: "awake", playsinline: true, "aria-hidden": "true" });
  const play = () => {
    if (!video.srcObject) {
      const canvas = h("canvas", { width: 2, height: 2 });
      const stream = canvas.captureStream();
      setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 2, 2), 1000);
      const silence = new AudioContext().createMediaStreamDestination().stream;
      stream.addTrack(silence.getAudioTracks()[0]);
      video.srcObject = stream;
      document.body.append(video);
    }
    video.play().catch(() => null);
  };
  for (const gesture of ["click", "keyup"]) addEventListener(gesture, play);
}

export const canSpeak = () => "speechSynthesis" in window;

export const hush = () => canSpeak() && speechSynthesis.cancel();

/** Cuts short what was being said. Ends with the speech, which some voices never report. @param {string} text */
export function speak(text) {
  hush();
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
  const ended = new Promise((end) => (utterance.onend = utterance.onerror = end));
  speechSynthesis.speak(utterance);
  return Promise.race([ended, pause(text.length * SLOWEST_MS_A_LETTER)]);
}
