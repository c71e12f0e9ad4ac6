// Describe a page, and bring the real one in line with it without losing focus or animations.

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const NOTHING = { tag: "#comment", attributes: {}, children: [] };

function describe(namespace, tag, attributes, content) {
  // An absent child keeps its place, so that its siblings are not redrawn when it comes and goes.
  const children = content.flat(3).map((child) => {
    if (!child) return NOTHING;
    return typeof child === "string" ? { ...NOTHING, tag: "#text", text: child } : child;
  });
  const key = attributes?.["data-key"] ?? attributes?.["data-testid"];
  return { namespace, tag, key, attributes: attributes ?? {}, children };
}

/** An HTML element. A string child is always text, never markup. */
export function h(tag, attributes, ...content) {
  return describe(HTML, tag, attributes, content);
}

export function svg(tag, attributes, ...content) {
  return describe(SVG, tag, attributes, content);
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

export function keyOf(element) {
  return element.dataset.key ?? element.dataset.testid;
}

export function create(wanted) {
  if (wanted === NOTHING) return new Comment();
  if (wanted.tag === "#text") return new Text(wanted.text);
  const element = document.createElementNS(wanted.namespace, wanted.tag);
  update(element, NOTHING, wanted);
  return element;
}

/** Turn `node`, made from `shown`, into `wanted`. An element whose key differs is replaced. */
export function patch(node, shown, wanted) {
  if (shown === wanted) return;
  if (shown.tag !== wanted.tag || shown.key !== wanted.key) node.replaceWith(create(wanted));
  else if (wanted.tag !== "#text") update(node, shown, wanted);
  else if (shown.text !== wanted.text) node.data = wanted.text;
}

function update(element, shown, wanted) {
  for (const name in shown.attributes) {
    if (!(name in wanted.attributes)) set(element, name, null);
  }
  for (const name in wanted.attributes) {
    const value = wanted.attributes[name];
    if (value !== shown.attributes[name]) set(element, name, value);
  }
  let node = element.firstChild;
  wanted.children.forEach((child, index) => {
    if (index >= shown.children.length) return element.append(create(child));
    const current = node;
    node = node.nextSibling;
    patch(current, shown.children[index], child);
  });
  for (let extra = shown.children.length - wanted.children.length; extra > 0; extra--) {
    element.lastChild.remove();
  }
}

function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value;
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
