/** Optional sound, made on the spot so that there is nothing to download. */

import { preference } from "./dom.js";

const NOTES = { move: [330], refuse: [140], tick: [520], go: [780], win: [523, 659, 784, 1047] };

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof NOTES} name */
export function sound(name) {
  if (preference("sound") !== "on") return;
  audio ??= new AudioContext();
  for (const [index, pitch] of NOTES[name].entries()) {
    const at = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.13);
  }
}
