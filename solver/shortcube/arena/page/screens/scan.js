// Scan my cube: six faces, from live video or photos, read as one cube.

import { get, site } from "../api.js";
import { box, button, choice, fill, h, heading, hint, link, setChosen, write } from "../dom.js";
import { USUAL_SIZE, sizeName, sizeOptions } from "../format.js";
import { keepAwake } from "../parts/hands-free.js";
import { adviceOnShot, adviceOnSight } from "../scan/advice.js";
import { hasLiveVideo } from "../scan/camera.js";
import { Controls } from "../scan/controls.js";
import { findFace } from "../scan/finder.js";
import { handOver } from "../scan/handover.js";
import { LiveScan } from "../scan/live.js";
import { openPhoto, unpacked } from "../scan/pictures.js";
import { coloursWithin, loadScan, needsChecking, saveScan, shotOf } from "../scan/shots.js";
import { Strip } from "../scan/strip.js";
import { ARROWS, facesFor, guidanceFor, TOUR } from "../scan/tour.js";
import { Viewfinder } from "../scan/viewfinder.js";
import { loadOwn, watch } from "../storage.js";

/**
 * @import { Advice } from "../scan/advice.js"
 * @import { Sight } from "../scan/live.js"
 * @import { Scan, Shot } from "../scan/shots.js"
 */

/** @param {HTMLElement} main */
export async function open(main) {
  const sizes = (await site()).sizes;
  const query = new URLSearchParams(location.search);
  const asked = Number(query.get("size"));
  const usual = loadOwn("solve.size", USUAL_SIZE, (size) => sizes.includes(size));
  const size = sizes.includes(asked) ? asked : (loadScan(sizes)?.size ?? usual);
  const solver = await get("solver", { size });
  if (solver.state === "off") {
    const needed = "Scanning needs it, to tell the colours apart. You can still paint your cube.";
    const paint = link("/solve", "Paint my cube");
    const why = box("notice", h("strong", {}, solver.message), h("p", {}, needed), paint);
    return fill(main, heading("Scan my cube"), why);
  }
  history.replaceState(null, "", "/scan"); // a reload keeps the size that was chosen since
  const screen = new ScanScreen(sizes, size, query.has("anew"));
  fill(main, heading("Scan my cube", screen.sizeChoice), screen.element);
}

class ScanScreen {
  #sizes;
  #firstSize;
  /** The face whose photo is in the viewfinder, if any. */
  #shown = "";
  /** A face that is wanted although it has a shot, if any. */
  #retaking = "";
  /** That photo, once it is unpacked. @type {{ jpeg: string, picture: ImageData } | null} */
  #photo = null;
  /** What Undo brings back. @type {Scan | null} */
  #replaced = null;
  /** Said in place of advice, until the user next does something. @type {Advice | null} */
  #news = null;
  #isBusy = false;
  #work = Promise.resolve();
  #prefersVideo = false;
  /** @type {Scan} */
  #scan;
  #live;
  #viewfinder;
  #strip = new Strip((face) => this.#look(face));
  #lead = h("b");
  #rest = h("span");
  #advice = h("span", { role: "status" });
  #rival = 0;
  #takeRival = button("", () => this.#resize(this.#rival), "small primary");
  #controls = new Controls(
    {
      film: () => this.#film(),
      take: () => this.#live.sight && this.#take(this.#live.sight),
      other: () => this.#film(this.#live.camera.nextDevice),
      stop: () => this.#look(),
      read: () => this.#read(),
      retake: () => this.#retake(),
      turn: () => this.#amend(({ quarters }) => ({ quarters: (quarters + 1) % 4 })),
      keep: () => this.#look(this.#retaking),
      anew: () => this.#replace({ size: this.#scan.size, shots: {} }),
      undo: () => this.#undo(),
    },
    (files) => this.#addPhotos(files),
  );

  /**
   * @param {number[]} sizes
   * @param {number} size for a new scan
   * @param {boolean} anew the cube has been turned since any earlier scan
   */
  constructor(sizes, size, anew) {
    this.#sizes = sizes;
    this.#firstSize = size;
    this.#scan = this.#stored();
    this.#live = new LiveScan({
      sizes,
      wanted: () => ({ size: this.#scan.size, known: this.#knownFaces() }),
      onSight: (sight) => (sight.verdict.kind === "take" ? this.#take(sight) : this.#showVideo()),
      onLost: () => this.#look("", { text: "The camera has stopped.", tone: "bad" }),
    });
    this.#viewfinder = new Viewfinder(this.#live.camera.video, (corners) => this.#place(corners));
    this.sizeChoice = choice("Size", sizeOptions(sizes), size, (chosen) => this.#resize(chosen));
    const noVideo = hasLiveVideo ? "" : "Live video needs HTTPS, so use photos here. ";
    this.element = box(
      "scan",
      h("p", { class: "way", "aria-live": "polite" }, this.#lead, " ", this.#rest),
      this.#viewfinder.element,
      box("advice", this.#advice, this.#takeRival),
      this.#strip.element,
      ...this.#controls.rows,
      hint(`${noVideo}Pictures never leave this browser.`),
    );
    watch("scan", () => this.#show());
    const { isRead, shots } = this.#scan;
    if (anew || (this.#scan.size !== size && (isRead || !Object.keys(shots).length))) {
      this.#replace({ size, shots: {} });
    } else {
      this.#look();
    }
  }

  /** @returns {Scan} */
  #stored() {
    return loadScan(this.#sizes) ?? { size: this.#firstSize, shots: {} };
  }

  /** The faces to take, in order. */
  get #wanted() {
    const missing = TOUR.filter((face) => !this.#scan.shots[face]);
    return this.#retaking ? [...new Set([this.#retaking, ...missing])] : missing;
  }

  #knownFaces() {
    const others = Object.entries(this.#scan.shots).filter(([face]) => face !== this.#retaking);
    return others.map(([, { colours }]) => colours).filter((colours) => colours.length);
  }

  /** @param {Record<string, Shot>} shots */
  #keep(shots) {
    const scan = this.#stored();
    saveScan((this.#scan = { size: scan.size, shots: { ...scan.shots, ...shots } }));
  }

  /** @param {Scan} scan */
  #replace(scan) {
    const before = this.#stored();
    if (Object.keys(before.shots).length) this.#replaced = before;
    saveScan(scan);
    this.#look();
  }

  #undo() {
    const scan = this.#replaced;
    this.#replaced = null;
    if (scan) this.#replace(scan);
  }

  /** Leaves the video for a photo: by default one to check, or else the latest. @param {Advice | null} news */
  #look(face = "", news = null) {
    const { shots } = this.#stored();
    const taken = TOUR.filter((each) => shots[each]);
    if (face && !shots[face]) return;
    this.#live.stop();
    this.#shown = face || (taken.find((each) => needsChecking(shots[each])) ?? taken.at(-1) ?? "");
    [this.#retaking, this.#news] = ["", news];
    this.#show();
  }

  #retake() {
    [this.#retaking, this.#shown, this.#news] = [this.#shown, "", null];
    if (this.#prefersVideo) this.#film();
    else this.#show();
  }

  /** One job at a time, with any failure told. @param {string} text @param {() => Promise<unknown>} job */
  #run(text, job) {
    this.#work = this.#work.then(async () => {
      [this.#isBusy, this.#news] = [true, { text }];
      this.#show();
      this.#news = await job().then(
        () => null,
        (error) => ({ text: error.message, tone: "bad" }),
      );
      this.#isBusy = false;
      this.#show();
    });
  }

  /** @param {string} [device] */
  async #film(device) {
    this.#news = { text: "Starting the camera…" };
    this.#show();
    try {
      await this.#live.start(device);
      if (!this.#prefersVideo) keepAwake();
      [this.#prefersVideo, this.#news] = [true, null];
      if (this.#live.camera.isOn) this.#shown = "";
    } catch (error) {
      this.#news = { text: /** @type {Error} */ (error).message, tone: "bad" };
    }
    this.#show();
  }

  /** @param {Sight} sight */
  #take({ picture, find }) {
    const [face] = this.#wanted;
    const shot = shotOf(picture, find, this.#scan.size);
    this.#keep({ [face]: shot });
    this.#retaking = "";
    this.#viewfinder.flash();
    if (this.#wanted.length && !needsChecking(shot)) return this.#show();
    this.#look(face);
    if (!this.#wanted.length && !Object.values(this.#scan.shots).some(needsChecking)) this.#read();
  }

  /** @param {File[]} files */
  #addPhotos(files) {
    this.#prefersVideo = false;
    this.#run(files.length > 1 ? "Finding the faces…" : "Finding the face…", async () => {
      const names = files.map(({ name }) => name);
      const faces = facesFor(names, this.#wanted);
      const { size, shots } = this.#scan;
      const troubles = [];
      if (faces.some((face) => shots[face])) this.#replaced = this.#scan;
      for (const [i, face] of faces.entries()) {
        try {
          const picture = await openPhoto(files[i]);
          this.#keep({ [face]: shotOf(picture, findFace(picture, size, this.#sizes), size) });
          this.#look(files.length > 1 ? "" : face, this.#news);
        } catch (error) {
          troubles.push(error);
        }
      }
      if (troubles.length) throw troubles[0];
    });
  }

  /** @param {number} size */
  #resize(size) {
    this.#run("Finding the faces…", async () => {
      const scan = this.#stored();
      if (scan.isRead) return this.#replace({ size, shots: {} });
      /** @type {Record<string, Shot>} */
      const shots = {};
      for (const [face, { jpeg, corners, origin, quarters }] of Object.entries(scan.shots)) {
        const picture = await unpacked(jpeg);
        shots[face] =
          origin === "dragged"
            ? { jpeg, corners, origin, quarters, colours: coloursWithin(picture, corners, size) }
            : { ...shotOf(picture, findFace(picture, size, this.#sizes), size), jpeg, quarters };
      }
      saveScan({ size, shots });
    });
  }

  /** Changes the shot that is shown. @param {(shot: Shot) => Partial<Shot>} changes */
  #amend(changes) {
    const shot = this.#stored().shots[this.#shown];
    if (shot) this.#keep({ [this.#shown]: { ...shot, ...changes(shot) } });
    this.#news = null;
    this.#show();
  }

  /** @param {number[][]} corners */
  #place(corners) {
    if (!this.#photo) return;
    const colours = coloursWithin(this.#photo.picture, corners, this.#scan.size);
    this.#amend(() => ({ corners, colours, origin: "dragged", rival: undefined }));
  }

  #read() {
    const shapeless = TOUR.find((face) => !this.#scan.shots[face].colours.length);
    if (shapeless) return this.#look(shapeless);
    this.#run("Reading the colours…", async () => {
      await handOver(this.#scan);
      saveScan({ ...this.#stored(), isRead: true });
      location.assign("/solve");
    });
  }

  #show() {
    const scan = (this.#scan = this.#stored());
    const [next] = this.#wanted;
    // Another tab may have taken the last face, or begun a new scan.
    if (!next) this.#live.stop();
    if (!scan.shots[this.#shown]) this.#shown = next ? "" : TOUR[0];
    if (!this.#isBusy) setChosen(this.sizeChoice, this.#sizes.indexOf(scan.size));
    this.#strip.show(scan, this.#shown || next);
    const [lead, rest] = guidanceFor(scan, next, this.#live.camera.facesUser);
    write(this.#lead, next && this.#shown ? `Next, ${lead.toLowerCase()}` : lead);
    write(this.#rest, rest);
    this.#controls.show(scan, this.#live.camera, {
      wantsFace: Boolean(next),
      showsPhoto: Boolean(this.#shown),
      isRetaking: Boolean(this.#retaking),
      canUndo: Boolean(this.#replaced),
      isBusy: this.#isBusy,
    });
    this.element.ariaBusy = String(this.#isBusy);
    if (this.#shown) this.#showPhoto(scan.shots[this.#shown]);
    else this.#showVideo();
  }

  /** @param {Shot} shot */
  async #showPhoto({ jpeg, corners }) {
    this.#advise(adviceOnShot(this.#scan, this.#shown));
    if (this.#photo?.jpeg === jpeg) {
      return this.#viewfinder.showPhoto(this.#photo.picture, corners, this.#scan.size);
    }
    this.#photo = null;
    const picture = await unpacked(jpeg).catch(() => null);
    if (this.#scan.shots[this.#shown]?.jpeg !== jpeg) return;
    if (!picture) return this.#advise({ text: "This photo is damaged. Retake it.", tone: "bad" });
    this.#photo = { jpeg, picture };
    this.#showPhoto(this.#scan.shots[this.#shown]);
  }

  #showVideo() {
    const { sight, camera } = this.#live;
    this.#viewfinder.showGuide(this.#scan.size, {
      picture: sight?.picture,
      isMirrored: camera.facesUser,
      corners: sight && sight.verdict.kind !== "none" ? sight.find.corners : undefined,
      progress: sight?.verdict.progress,
      arrow: this.#retaking ? undefined : ARROWS[this.#wanted[0]],
    });
    this.#advise(
      sight ? adviceOnSight(sight) : { text: "Photos can come one by one, or all six at once." },
    );
  }

  /** @param {Advice} advice */
  #advise(advice) {
    const { text, tone = "", rival = 0 } = this.#news ?? advice;
    write(this.#advice, text);
    this.#advice.className = tone;
    this.#rival = rival;
    this.#takeRival.hidden = !rival;
    write(this.#takeRival, `Scan a ${sizeName(rival)}`);
  }
}
