// Streamlit takes one script for each component, so `widgets.component` puts this one before it.

export function element(tag, content = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[content].flat().filter(Boolean));
  return made;
}
