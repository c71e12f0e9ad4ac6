// Build elements, and bring the page in line with them without losing focus or animations.

const HANDLERS = ["onclick", "onsubmit", "onchange", "onmousedown"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  // An absent child keeps its place, so that its siblings are not redrawn when it comes and goes.
  for (const child of children.flat(3)) {
    element.append(child === false || child == null || child === "" ? new Comment() : child);
  }
  return element;
}

/** An HTML element. A string child is always text, never markup. */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

export function keyOf(node) {
  return node?.dataset?.key ?? node?.dataset?.testid;
}

/** Make `shown` like `wanted`. An element whose key differs is replaced. */
export function patch(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName || keyOf(shown) !== keyOf(wanted)) {
    shown.replaceWith(wanted);
  } else if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
  } else {
    patchAttributes(shown, wanted);
    patchChildren(shown, wanted);
  }
}

function patchAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const name of HANDLERS) if (shown[name] !== wanted[name]) shown[name] = wanted[name];
}

function patchChildren(shown, wanted) {
  const [before, after] = [[...shown.childNodes], [...wanted.childNodes]];
  after.forEach((child, index) =>
    index < before.length ? patch(before[index], child) : shown.append(child),
  );
  before.slice(after.length).forEach((child) => child.remove());
}
