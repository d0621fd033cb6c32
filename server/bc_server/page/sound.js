// A few short sounds, each made of notes that slide and fade.

import { kept } from "./browser.js";

/**
 * @typedef {[wave: OscillatorType, from: number, to: number, starts: number, lasts: number]} Note In hertz and seconds.
 */

/** @param {OscillatorType} wave @param {number} gap @param {number[]} pitches @returns {Note[]} */
const tune = (wave, gap, pitches) => pitches.map((pitch, index) => [wave, pitch, pitch, index * gap, 3 * gap]);

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  sip: [
    ["sine", 240, 520, 0, 0.09],
    ["sine", 300, 680, 0.09, 0.1],
  ],
  blow: [
    ["triangle", 260, 50, 0, 0.13],
    ["square", 900, 140, 0, 0.03],
  ],
  hurt: [["sawtooth", 190, 55, 0, 0.28]],
  puff: [["triangle", 340, 130, 0, 0.18]],
  alarm: tune("square", 0.06, [740, 988]),
  chime: tune("sine", 0.08, [659, 880, 1319]),
  turn: tune("sine", 0.07, [440, 587]),
  chat: tune("sine", 0.04, [1047, 1319]),
  won: tune("triangle", 0.14, [294, 370, 440, 587, 740]),
  lost: tune("triangle", 0.22, [294, 277, 233, 147]),
};

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sounds only once it has been touched.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => {
    if (kept.get("muted") || audio?.state === "running") return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** @param {string} name @param {number} delay In seconds. */
export function play(name, delay = 0) {
  if (audio?.state !== "running" || kept.get("muted")) return;
  for (const [wave, from, to, starts, lasts] of SOUNDS[name] ?? []) {
    const [voice, volume, begins] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay + starts];
    voice.type = wave;
    voice.frequency.setValueAtTime(from, begins).exponentialRampToValueAtTime(to, begins + lasts);
    volume.gain
      .setValueAtTime(0, begins)
      .linearRampToValueAtTime(["sine", "triangle"].includes(wave) ? 0.16 : 0.05, begins + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, begins + lasts);
    voice.connect(volume).connect(audio.destination);
    voice.start(begins);
    voice.stop(begins + lasts);
  }
}
