// All that is drawn only during a game, a round or a check. It comes after the first screen.

export { GridEntry } from "../input/grid-entry.js";
export { stepOut } from "../parts/top-bar.js";
export { fluencyScreen as fluency } from "./fluency.js";
export { gameScreen as game } from "./game.js";
export { practiceScreen as practice } from "./practice.js";
