// What the page shows until Python has started, or if it cannot.

const panel = document.getElementById("waiting");
const [sentence, bar, retry] = ["p", "progress", "button"].map((tag) => panel.querySelector(tag));
const words = JSON.parse(document.getElementById("words").textContent);
const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
const language = wanted.find((one) => one in words.loading) ?? Object.keys(words.loading)[0];

panel.lang = language;
sentence.textContent = bar.ariaLabel = words.loading[language];
retry.textContent = words.retry[language];
retry.onclick = () => location.reload();
panel.hidden = false;

/** Once all has arrived, the bar moves by itself: starting takes a time that nobody knows. */
export function showProgress(share) {
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

export function hideProgress() {
  panel.hidden = retry.hidden;
}

export function showFailure(reason) {
  sentence.textContent = words[reason][language];
  bar.hidden = true;
  panel.hidden = retry.hidden = false;
  panel.classList.add("failed");
}
