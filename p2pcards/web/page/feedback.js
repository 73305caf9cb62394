// Sound and vibration. The sounds are made here, so there is nothing to fetch.

import { memory } from "./memory.js";

/** Each cue's notes in hertz, how long each lasts in seconds, and its buzz in milliseconds. */
const CUES = {
  card: { notes: [190], noteS: 0.05, buzz: [] },
  pile: { notes: [330, 250, 190], noteS: 0.05, buzz: [] },
  touch: { notes: [], noteS: 0, buzz: [15] },
  turn: { notes: [660, 880], noteS: 0.11, buzz: [40] },
  suspense: { notes: [196, 208, 220, 233, 247, 262, 277, 294], noteS: 0.15, buzz: [] },
  moment: { notes: [392, 523, 784], noteS: 0.07, buzz: [] },
  result: { notes: [523, 659, 784, 1047], noteS: 0.13, buzz: [60, 60, 120] },
};

/** @type {AudioContext | null} */
let audio = null;

/** Call it at a touch or a key: a browser allows neither sound nor vibration before one. */
export function allowFeedback() {
  if (!memory.hasSound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  const { notes, noteS, buzz } = CUES[name];
  if (memory.hasVibration && buzz.length && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate?.(buzz);
  }
  if (!memory.hasSound || audio?.state !== "running") return;
  for (const [place, frequency] of notes.entries()) {
    const at = audio.currentTime + place * noteS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 2 * noteS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * noteS);
  }
}
