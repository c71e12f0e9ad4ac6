// Every sound, as a list of notes: `[start in ms, timbre, pitch in Hz, length in ms, loudness]`.

const [G4, C5, D5, E5, G5, A5, C6, E6, G6] = [392, 523, 587, 659, 784, 880, 1047, 1319, 1568];

/** Bells, one every `step` ms from `start`. The last one rings on. */
function tune(pitches, step, loudness, start = 0) {
  const length = (index) => (index === pitches.length - 1 ? 550 : 260);
  return pitches.map((hz, index) => [start + index * step, "bell", hz, length(index), loudness]);
}

function chord(pitches, start, loudness) {
  return pitches.map((hz) => [start, "flute", hz, 750, loudness]);
}

/** One die: it leaves the hand, bounces and settles, in step with its tumble on screen. */
function die(place) {
  const [hz, lands] = [1500 + ((place * 370) % 900), 430 + 35 * place];
  return [
    [23 * place, "knock", hz * 1.3, 40, 0.45],
    [0.4 * lands + 9 * place, "knock", hz, 60, 0.8],
    [0.8 * lands, "knock", hz * 0.9, 55, 0.65],
    [lands, "knock", hz * 1.1, 35, 0.35],
  ];
}

export const SOUNDS = {
  dice: (count) => Array.from({ length: count }, (_, place) => die(place)).flat(),
  key: () => [[0, "knock", 2400, 30, 0.3]],
  keep: () => [
    [0, "knock", 1200, 40, 0.4],
    [0, "bell", D5, 90, 0.1],
  ],
  release: () => [[0, "knock", 900, 40, 0.4]],
  // One level note: a falling pair would sound like a reproach.
  wrong: () => [[0, "flute", G4, 300, 0.09]],
  right: () => [[0, "bell", G5, 350, 0.16]],
  star: () => tune([G5, E6], 90, 0.2),
  caught: () => tune([E5, A5, E5, A5, E6], 80, 0.18),
  bonus: () => tune([C5, E5, G5, C6, E6], 95, 0.2),
  yams: () => [...tune([G4, C5, E5, G5, C6, G6], 100, 0.2), ...chord([C5, E5, G5], 500, 0.08)],
  // The same whoever wins: finishing is what is cheered.
  end: () => [...tune([E5, G5, D5, G5, C6], 160, 0.17), ...chord([C5, E5], 640, 0.07)],
  gain: () => tune([C6, G5, E6, C6, G6], 70, 0.16),
};
