// What the board needs of the Streamlit page around it.

const OUTAGE_DIALOG = '[data-testid="stDialog"]';

// Streamlit's dialogs leave an element with this mark its clicks and its focus.
export const ABOVE_DIALOGS = "data-react-aria-top-layer";

/**
 * A few seconds into an outage, Streamlit opens an English dialog and makes the page inert.
 * Hide the dialog, keep the board alive and call `onOutage`. Returns the way to undo it all.
 */
export function takeOverPage(host, onOutage) {
  document.documentElement.translate = false;
  const style = document.createElement("style");
  style.textContent = `${OUTAGE_DIALOG}, [data-testid="stHeader"] { display: none !important; }
     [data-stale] { opacity: 1 !important; }
     html, body { overscroll-behavior: none; }`;
  document.head.append(style);
  host.toggleAttribute(ABOVE_DIALOGS, true);
  let wasOut = false;
  const observer = new MutationObserver(() => {
    const isOut = Boolean(document.querySelector(OUTAGE_DIALOG));
    if (isOut && !wasOut) onOutage();
    wasOut = isOut;
  });
  observer.observe(document.body, { childList: true });
  return () => {
    observer.disconnect();
    style.remove();
  };
}
