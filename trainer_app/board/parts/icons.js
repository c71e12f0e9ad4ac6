// Line drawings on a grid of 24, so that no emoji font is needed.

import { svg } from "../core/dom.js";

const NOTE = "M9 18V6l11-2v12M9 18a2.5 2.5 0 1 1 0-.01M20 16a2.5 2.5 0 1 1 0-.01";
const PATHS = {
  back: "M19 12H5m6-7-7 7 7 7",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M9 5h12v14H9l-7-7zm3 4 6 6m0-6-6 6",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  bulb: "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  chart: "M5 20v-6m7 6V9m7 11V4",
  speaker: "M3 9v6h4l5 4V5L7 9zm13 0c2 2 2 4 0 6m3-9c4 4 4 8 0 12",
  target: "M12 3a9 9 0 1 0 .01 0zm0 5a4 4 0 1 0 .01 0z",
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  link: "M10 14a4 4 0 0 0 6 0l4-4a4 4 0 0 0-6-6l-1 1m1 5a4 4 0 0 0-6 0l-4 4a4 4 0 0 0 6 6l1-1",
  lock: "M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  minus: "M5 12h14",
  note: NOTE,
  "note-off": `${NOTE}M2 3l20 19`,
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7m-7 9c0-8 14-8 14 0m0-16c4 1 4 6 0 7m3 4c2 1 3 3 3 5",
  play: "M7 4l13 8-13 8z",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  plus: "M5 12h14M12 5v14",
  again: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  send: "M12 3v12m-5-5 5 5 5-5M4 17v4h16v-4",
  share: "M21 3 3 10l7 4 4 7zM10 14 21 3",
  sheet: "M5 3h14v18H5zm4 5h6m-6 4h6m-6 4h4",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  star: "M12 2.5l2.9 6.1 6.6.9-4.8 4.6 1.2 6.6L12 17.5l-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z",
  whistle: "M9 9a6 6 0 1 0 6 7l1-3 6-1V9zm0 5v2M8 6 7 3m5 3V3m4 3 1-3",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
};

export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
