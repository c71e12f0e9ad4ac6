// What the page shows until Python has started, or if it cannot.

import { isInnerBrowser } from "../board/hosts/inner-browser.js";

const DOWNLOAD_SHARE = 0.85;

const panel = document.getElementById("waiting");
const [sentence, bar, retry] = ["p", "progress", "button"].map((tag) => panel.querySelector(tag));
const words = JSON.parse(document.getElementById("words").textContent);
const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
export const language = wanted.find((one) => one in words.loading) ?? Object.keys(words.loading)[0];

panel.lang = language;
panel.querySelector("h1").textContent = words.what[language];
sentence.textContent = bar.ariaLabel = words.loading[language];
retry.textContent = words.retry[language];
retry.onclick = () => location.reload();
panel.hidden = false;

/** The end of the bar is left for Python's start, which a bar that moves by itself would slow. */
export function showProgress(share) {
  bar.value = share * DOWNLOAD_SHARE;
}

export function hideProgress() {
  panel.hidden = retry.hidden;
}

export function showFailure(reason) {
  sentence.textContent = words[isInnerBrowser ? "inner" : reason][language];
  bar.hidden = true;
  panel.hidden = retry.hidden = false;
  panel.classList.add("failed");
}
