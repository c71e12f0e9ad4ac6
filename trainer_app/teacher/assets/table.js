// A table that sorts by any column. Streamlit's own has English menus and is drawn on a canvas.
/* global element */

// A page that refreshes by itself keeps the order that the teacher chose.
const sorts = new WeakMap();

function compare([textA, orderA], [textB, orderB]) {
  if (orderA !== null || orderB !== null) return (orderA ?? -1) - (orderB ?? -1);
  return textA.localeCompare(textB, document.documentElement.lang, { numeric: true });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const { header, rows, links } = JSON.parse(new TextDecoder().decode(data));
  const body = element("tbody");
  const lines = rows.map((cells, index) => {
    const drawn = cells.map(([text, , note, tone, details], column) => {
      if (details) return foldedCell(text, tone, `${cells[0][0]} · ${header[column]}`, details);
      const open = { onclick: () => setTriggerValue("opened", links[index]) };
      const main = column === 0 && links.length ? element("button", text, open) : text;
      return element("td", [main, note && element("small", note)], { className: tone });
    });
    return { cells, row: element("tr", drawn) };
  });
  const titles = header.map((title, column) =>
    element("th", element("button", title, { onclick: () => sortBy(column) }), { scope: "col" }),
  );

  // The details open in a row of their own, so that no column changes its width.
  function foldedCell(text, tone, title, details) {
    const button = element("button", text, { ariaExpanded: "false" });
    const cell = element("td", button, { className: `folded ${tone}` });
    cell.onclick = () => {
      const wasOpen = button.ariaExpanded === "true";
      fold();
      if (wasOpen) return;
      const content = element("p", [element("b", title), details], { role: "status" });
      const wide = element("td", content, { colSpan: header.length });
      cell.parentElement.after(element("tr", wide, { className: "details" }));
      button.ariaExpanded = "true";
    };
    return cell;
  }

  function fold() {
    body.querySelector(".details")?.remove();
    body.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
  }

  function sortBy(column, isRising = titles[column].getAttribute("aria-sort") !== "ascending") {
    fold();
    sorts.set(parentElement, [column, isRising]);
    titles.forEach((title) => title.removeAttribute("aria-sort"));
    titles[column].setAttribute("aria-sort", isRising ? "ascending" : "descending");
    lines.sort((a, b) => compare(a.cells[column], b.cells[column]) * (isRising ? 1 : -1));
    body.replaceChildren(...lines.map(({ row }) => row));
  }

  body.addEventListener("keydown", ({ key }) => key === "Escape" && fold());
  body.append(...lines.map(({ row }) => row));
  if (sorts.get(parentElement)?.[0] < titles.length) sortBy(...sorts.get(parentElement));
  const scroller =
    parentElement.querySelector(".scroller") ??
    parentElement.appendChild(element("div", [], { className: "scroller" }));
  const kind = { className: links.length ? "of-links" : "" };
  scroller.replaceChildren(element("table", [element("thead", element("tr", titles)), body], kind));
}
