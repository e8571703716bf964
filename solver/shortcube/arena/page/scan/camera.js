// Live video from the device's camera.

import { h } from "../dom.js";
import { shrunk } from "./pictures.js";

/** By the name of the browser's error. @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: "This page is not allowed to use the camera. Allow it in the browser's settings",
  NotFoundError: "No camera was found. Plug one in",
};
const OTHER_TROUBLE = "The camera would not start. Close any other program that uses it";

/** Browsers give live video only to HTTPS and localhost. */
export const hasLiveVideo = Boolean(navigator.mediaDevices);

export class Camera {
  video = h("video", { playsinline: true, "aria-label": "What the camera sees" });
  /** The identifiers of all the cameras, once one is on. @type {string[]} */
  devices = [];
  /** @type {MediaStreamTrack | undefined} */
  #track;
  #starts = 0;

  get isOn() {
    return this.#track?.readyState === "live";
  }

  /** A webcam does not say which way it faces, and faces the user. */
  get facesUser() {
    return this.isOn && this.#track?.getSettings().facingMode !== "environment";
  }

  /** The one after that which is on. */
  get nextDevice() {
    const current = this.devices.indexOf(this.#track?.getSettings().deviceId ?? "");
    return this.devices[(current + 1) % this.devices.length];
  }

  /** Throws an Error that says what to do. @param {string} [device] or else the rear camera */
  async start(device) {
    this.stop();
    const start = this.#starts;
    const which = device ? { deviceId: { exact: device } } : { facingMode: "environment" };
    const stream = await navigator.mediaDevices
      .getUserMedia({ video: { ...which, width: 960, height: 720 } })
      .catch(({ name }) => {
        throw new Error(`${TROUBLES[name] ?? OTHER_TROUBLE}, or use photos.`);
      });
    const [track] = stream.getVideoTracks();
    if (start !== this.#starts) return track.stop();
    this.#track = track;
    Object.assign(this.video, { srcObject: stream, muted: true, autoplay: true });
    const devices = await navigator.mediaDevices.enumerateDevices();
    this.devices = devices.filter(({ kind }) => kind === "videoinput").map((each) => each.deviceId);
  }

  stop() {
    this.#starts++;
    this.#track?.stop();
    this.video.srcObject = null;
  }

  /** As the camera sees it, so never mirrored. There is none until the video has begun. */
  picture() {
    const { videoWidth, videoHeight, readyState, HAVE_CURRENT_DATA } = this.video;
    return readyState >= HAVE_CURRENT_DATA ? shrunk(this.video, videoWidth, videoHeight) : null;
  }
}
