// Turns the notes of `sounds.js` into Web Audio.

import { SOUNDS } from "./sounds.js";

const SILENT = 0.0005;

function sine(context, hz) {
  return new OscillatorNode(context, { frequency: hz });
}

/** The same hiss each time, so that a sound's peak is known. */
function hiss(context, seconds) {
  const { sampleRate } = context;
  const buffer = context.createBuffer(1, Math.ceil(seconds * sampleRate), sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0, state = 1; index < samples.length; index++) {
    state = (state * 48271) % 2147483647;
    samples[index] = state / 2 ** 30 - 1;
  }
  return new AudioBufferSourceNode(context, { buffer });
}

// `attack` is in seconds. A partial is a multiple of the pitch, with its share of the loudness.
const TIMBRES = {
  bell: { attack: 0.005, partials: { 1: 1, 2: 0.25, 3: 0.08 } },
  flute: { attack: 0.04, partials: { 1: 1, 2: 0.15 } },
  knock: { attack: 0.001, partials: { 0.5: 0.15 }, hisses: true },
};

function playNote(context, time, volume, [start, timbre, hz, ms, loudness]) {
  const { attack, partials, hisses } = TIMBRES[timbre];
  const [from, to] = [time + start / 1000, time + (start + ms) / 1000];
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, from);
  envelope.gain.linearRampToValueAtTime(loudness * volume, from + attack);
  envelope.gain.exponentialRampToValueAtTime(SILENT * volume, to);
  envelope.connect(context.destination);
  const voices = Object.entries(partials).map(([multiple, gain]) => [
    sine(context, hz * multiple),
    new GainNode(context, { gain }),
  ]);
  if (hisses) {
    const wood = new BiquadFilterNode(context, { type: "bandpass", frequency: hz, Q: 2 });
    voices.push([hiss(context, to - from), wood]);
  }
  for (const [source, colour] of voices) {
    source.connect(colour).connect(envelope);
    source.start(from);
    source.stop(to);
  }
}

/** Start the sound `name` in `delay` seconds. `count` is the number of dice. */
export function perform(context, name, { count, delay = 0, volume = 1 } = {}) {
  // A note due this very instant would lose its attack.
  const time = context.currentTime + delay + 0.01;
  for (const note of SOUNDS[name](count)) playNote(context, time, volume, note);
}
