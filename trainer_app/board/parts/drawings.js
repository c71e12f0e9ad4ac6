// The pictures of the second step of help. The server chooses what they show.

import { range, svg } from "../core/dom.js";
import { grouped, t } from "../core/words.js";
import { face } from "./dice.js";

const DIE = 56;

function label(x, y, text, kind) {
  return svg(
    "text",
    { x, y, class: text === "?" ? "unknown" : kind },
    Number.isInteger(text) ? grouped(text) : text,
  );
}

function dieOrTile(value, x, y) {
  if (value <= 10) return face(value, { x, y, width: DIE, height: DIE });
  return [
    svg("rect", { x, y, width: DIE, height: DIE, rx: 6, class: "ring" }),
    label(x + DIE / 2, y + 37, value),
  ];
}

function Groups({ groups, labels }) {
  const perRow = groups.length > 6 ? 5 : 6;
  const rowHeight = labels.some(Boolean) ? 104 : 74;
  let [x, width] = [0, 0];
  const parts = groups.map((group, index) => {
    if (index % perRow === 0) x = 0;
    const [left, top] = [x, Math.floor(index / perRow) * rowHeight];
    const length = group.length * (DIE + 4) + 8;
    x += length + 6;
    width = Math.max(width, x - 6);
    return [
      group.length > 1 &&
        svg("rect", { x: left, y: top, width: length, height: DIE + 12, rx: 14, class: "ring" }),
      group.map((value, place) => dieOrTile(value, left + 6 + place * (DIE + 4), top + 6)),
      label(left + length / 2, top + DIE + 38, labels[index]),
    ];
  });
  return [width, Math.ceil(groups.length / perRow) * rowHeight - 4, parts];
}

function Hand({ dice, counted }) {
  const side = DIE + 12;
  const parts = dice.map((value, place) => {
    const x = place * (side + 4);
    const die = dieOrTile(value, x + 6, 6);
    return counted.includes(place)
      ? [svg("rect", { x, width: side, height: side, rx: 14, class: "ring" }), die]
      : svg("g", { class: "left-out" }, die);
  });
  return [dice.length * (side + 4) - 4, side, parts];
}

function Ladder({ faces, counts }) {
  const parts = faces.map((value, step) => {
    const [x, y] = [step * (DIE + 8), (faces.length - 1 - step) * 9];
    return [
      counts[step]
        ? dieOrTile(value, x, y)
        : svg("rect", { x, y, width: DIE, height: DIE, rx: 11, class: "gap" }),
      label(x + DIE / 2, y + DIE + 26, value, counts[step] ? null : "faint"),
    ];
  });
  return [faces.length * (DIE + 8) - 8, DIE + 22 + faces.length * 9, parts];
}

function NumberLine({ stops, jumps, tick, flag, reached }) {
  const [first, last, y] = [stops[0], stops.at(-1), 72];
  // With ticks to count, the line is to scale. Otherwise a short jump keeps room for its label.
  const lengths = stops.slice(1).map((stop, index) => (stop - stops[index]) ** (tick ? 1 : 0.4));
  const scale = 350 / (lengths.reduce((sum, length) => sum + length, 0) || 1);
  const xs = stops.map(
    (_, index) => 25 + scale * lengths.slice(0, index).reduce((a, b) => a + b, 0),
  );
  const mark = (x, half) => svg("path", { d: `M${x} ${y - half}v${2 * half}`, class: "axis" });
  const arc = (text, index) => {
    const [from, to] = [xs[index], xs[index + 1]];
    return [
      svg("path", { d: `M${from} ${y - 10}Q${(from + to) / 2} 0 ${to} ${y - 10}`, class: "jump" }),
      svg("circle", { cx: to, cy: y - 10, r: 4, class: "first" }),
      label((from + to) / 2, 22, text, "accent"),
    ];
  };
  const flagAt = xs[stops.indexOf(flag)];
  return [
    400,
    112,
    [
      svg("path", { d: `M5 ${y}H395`, class: "axis" }),
      reached !== null &&
        svg("path", { d: `M${xs[0]} ${y}H${xs[stops.indexOf(reached)]}`, class: "reached" }),
      tick > 0 && range((last - first) / tick).map((step) => mark(25 + step * tick * scale, 6)),
      stops.map((stop, index) => [mark(xs[index], 10), label(xs[index], y + 36, stop)]),
      jumps.map((text, index) => text && arc(text, index)),
      flag !== null && svg("path", { d: `M${flagAt} ${y}V14l24 11l-24 11`, class: "flag" }),
    ],
  ];
}

// How one place is drawn: its pieces come in packs of ten, and a full pack is ringed.
const PIECES = [
  {
    width: 112,
    height: 48,
    piece: (at) => [
      "circle",
      { cx: 14 + (at % 5) * 21, cy: 13.5 + Math.floor(at / 5) * 21, r: 8.5 },
    ],
  },
  {
    width: 132,
    height: 76,
    piece: (at) => ["rect", { x: 7 + at * 12, y: 6, width: 9, height: 64, rx: 2 }],
  },
  {
    width: 132,
    height: 58,
    piece: (at) => [
      "rect",
      { x: 5 + (at % 5) * 25, y: 5 + Math.floor(at / 5) * 25, width: 22, height: 22 },
    ],
  },
];

function Blocks({ places }) {
  const isAlone = places.length === 1;
  let [x, bottom] = [0, 0];
  const parts = places.map((_, index) => {
    const place = places.length - 1 - index;
    const { width, height, piece } = PIECES[place];
    const owners = places[place].flatMap((digit, term) => Array(digit).fill(term));
    const packs = Math.max(1, Math.ceil(owners.length / 10));
    const across = isAlone ? packs : Math.ceil(packs / (place ? 2 : 3));
    const [left, top] = [x, isAlone ? 0 : 26];
    x += across * (width + 6) + 12;
    bottom = Math.max(bottom, top + Math.ceil(packs / across) * (height + 6));
    const pack = (number) => {
      const own = owners.slice(number * 10, number * 10 + 10);
      const at = [
        left + (number % across) * (width + 6),
        top + Math.floor(number / across) * (height + 6),
      ];
      return svg(
        "g",
        { transform: `translate(${at})` },
        svg("rect", { width, height, rx: 10, class: own.length === 10 ? "ring" : "gap" }),
        own.map((term, slot) => {
          const [tag, shape] = piece(slot);
          return svg(tag, { ...shape, class: term % 2 ? "second" : "first" });
        }),
      );
    };
    const heading = label(
      left + (across * (width + 6)) / 2,
      17,
      t(`board.place.${place}`),
      "small",
    );
    return [!isAlone && heading, range(packs).map(pack)];
  });
  return [x - 18, bottom - 6, parts];
}

// Hops to the right go over the line, and hops to the left under it.
function Hops({ stops, moves, ranks }) {
  const box = Math.max(72, ...stops.map((text) => 10 + 15 * text.length));
  const step = box + (stops.length > 3 ? 34 : 78);
  const goes = (way) => moves.some((_, at) => way * (ranks[at + 1] - ranks[at]) > 0);
  const y = goes(1) ? 80 : 20;
  const xs = ranks.map((rank) => box / 2 + rank * step);
  const width = box + (stops.length - 1) * step;
  const hop = (text, at) => {
    const way = Math.sign(xs[at + 1] - xs[at]);
    const [from, to, edge] = [xs[at] + way * 10, xs[at + 1] - way * 10, y - way * 22];
    const middle = (from + to) / 2;
    return [
      svg("path", {
        d: `M${from} ${edge}C${from} ${edge - way * 40} ${to} ${edge - way * 40} ${to} ${edge}`,
        class: "jump",
      }),
      svg("path", { d: `M${to - 8} ${edge - way * 11}h16l-8 ${way * 13}z`, class: "first" }),
      label(middle, edge - way * 47 + 9, text, "accent"),
    ];
  };
  const stop = (text, at) => [
    svg("rect", { x: xs[at] - box / 2, y: y - 19, width: box, height: 38, rx: 8, class: "ring" }),
    label(xs[at], y + 9, text),
  ];
  const line = range(stops.length - 1).map((rank) =>
    svg("path", { d: `M${box + rank * step} ${y}h${step - box}`, class: "axis" }),
  );
  return [width, y + (goes(-1) ? 82 : 20), [line, moves.map(hop), stops.map(stop)]];
}

// To scale, as far as each piece keeps room for its label.
function Bars({ rows, shares }) {
  const room = (text) => 12 + 15 * text.length;
  const needed = (row) => row.reduce((sum, text) => sum + room(text), 0);
  const width = Math.max(400, ...rows.map(needed));
  const parts = rows.map((row, line) => {
    const wanted = row.map((text, at) => Math.max(0, shares[line][at] * width - room(text)));
    const scale = (width - needed(row)) / (wanted.reduce((a, b) => a + b, 0) || 1);
    let x = 0;
    return row.map((text, at) => {
      const [left, length, y] = [x, room(text) + wanted[at] * scale, line * 42];
      const kind = "?…".includes(text) ? "gap" : "ring";
      x += length;
      return [
        svg("rect", { x: left + 1, y, width: length - 2, height: 36, rx: 6, class: kind }),
        label(left + length / 2, y + 27, text),
      ];
    });
  });
  return [width, rows.length * 42 - 6, parts];
}

// A column's own counters, then those of a borrow. The last ones are crossed out.
function Crossed({ own, received, crossed }) {
  const { width, height, piece } = PIECES[0];
  const frames = received ? [own, received] : [own];
  const parts = frames.map((count, frame) => {
    const counters = range(count).map((slot) => {
      const [tag, shape] = piece(slot);
      const isOut = frame * own + slot >= own + received - crossed;
      return [
        svg(tag, { ...shape, class: frame ? "second" : "first", opacity: isOut ? 0.3 : 1 }),
        isOut && svg("path", { d: `M${shape.cx - 7} ${shape.cy + 7}l14 -14`, class: "axis" }),
      ];
    });
    return svg(
      "g",
      { transform: `translate(${frame * (width + 6)})` },
      svg("rect", { width, height, rx: 10, class: frame ? "ring" : "gap" }),
      counters.flat(),
    );
  });
  return [frames.length * (width + 6) - 6, height, parts];
}

const KINDS = { Crossed, Groups, Hand, Ladder, NumberLine, Blocks, Hops, Bars };

export function drawing(picture, description) {
  const [width, height, parts] = KINDS[picture.kind](picture);
  return svg(
    "svg",
    {
      class: "drawing",
      "data-testid": "drawing",
      role: "img",
      "aria-label": description,
      viewBox: `-4 -4 ${width + 8} ${height + 8}`,
      style: `--height: ${height + 8}`,
    },
    parts.flat(3),
  );
}
