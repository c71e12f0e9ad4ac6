// What the board needs of the Streamlit page around it.

import { h } from "./dom.js";
import { addressOf } from "./server.js";

const STYLES = ["theme", "screens", "game", "sheet", "question"];
const OUTAGE_DIALOG = '[data-testid="stDialog"]';

export function loadStyles(root) {
  const font = new FontFace("ABeeZee", `url(${addressOf("font/ABeeZee-Regular.ttf")})`);
  document.fonts.add(font);
  const sheets = STYLES.map((name) => {
    const link = h("link", { rel: "stylesheet", href: addressOf(`board/styles/${name}.css`) });
    root.append(link);
    return new Promise((resolve) => (link.onload = link.onerror = resolve));
  });
  return Promise.allSettled([font.load(), ...sheets]);
}

/**
 * A few seconds into an outage, Streamlit opens an English dialog and makes the page inert.
 * Hide the dialog, keep the board alive and call `onOutage`. Returns the way to undo it all.
 */
export function takeOverPage(host, onOutage) {
  document.documentElement.translate = false;
  const style = h(
    "style",
    null,
    `${OUTAGE_DIALOG}, [data-testid="stHeader"] { display: none !important; }
     [data-stale] { opacity: 1 !important; }
     html, body { overscroll-behavior: none; }`,
  );
  document.head.append(style);
  let wasOut = false;
  const observer = new MutationObserver(() => {
    for (let around = host; around; around = around.parentElement) {
      if (around.inert) around.inert = false;
      if (around.hasAttribute("aria-hidden")) around.removeAttribute("aria-hidden");
    }
    const isOut = Boolean(document.querySelector(OUTAGE_DIALOG));
    if (isOut && !wasOut) onOutage();
    wasOut = isOut;
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["inert", "aria-hidden"],
  });
  return () => {
    observer.disconnect();
    style.remove();
  };
}
