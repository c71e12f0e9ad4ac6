// Finds what a screen says, for the voice and for a screen reader.

/** The outermost elements that match `selector` and are not within `silent`, in the page's order. */
export function sentencesIn(root, selector, silent) {
  return [...root.querySelectorAll(selector)].filter(
    (one) => !one.closest(silent) && !one.parentElement.closest(selector),
  );
}

/** `reword(element, text)` may change what each element within contributes. */
export function textOf(node, reword = (_, text) => text) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  const within = [...node.childNodes].map((child) => textOf(child, reword)).join(" ");
  return reword(node, within.replace(/\s+/g, " ").trim());
}
