// A class list's lines. The teacher's choices go to the page, which answers with what they make.
/* global element */

const FIELDS = ["name", "level", "class_name", "who"];
const tables = new WeakMap();

const option = ([value, text]) => element("option", text, { value });

function start(root) {
  const drawn = new Map();
  const [main, apart] = [element("table"), element("table")];
  const summary = element("summary");
  const fold = element("details", [summary, apart], { ontoggle: () => draw() });
  root.append(element("div", [main, fold], { className: "lines" }));
  let list, choices, send;

  function choose(id, field, value) {
    // A pupil is on one line only.
    if (field === "who" && value !== list.another[0]) {
      for (const other of Object.values(choices)) if (other.who === value) delete other.who;
    }
    choices[id] = { ...choices[id], [field]: value };
    send("choices", JSON.stringify(choices));
  }

  // A whole school's names are put in a list only when it is about to open.
  function offerPupils(select, row, isWhole) {
    const ids = new Set([...(row.likely ?? []), ...(isWhole ? Object.keys(list.pupils) : [])]);
    const pupils = [...ids].map((id) => option([id, list.pupils[id]]));
    const { unanswered, others } = list.labels;
    select.replaceChildren(
      ...(row.who ? [] : [element("option", unanswered, { value: "", disabled: true })]),
      option(list.another),
      element("optgroup", pupils, { label: others }),
    );
    select.value = row.who;
  }

  function control(row, field) {
    const made =
      {
        is_taken: () => element("input", [], { type: "checkbox" }),
        level: () => element("select", Object.entries(list.levels).map(option)),
        who: () => element("select"),
      }[field]?.() ?? element("input", [], { maxLength: list.longest, spellcheck: false });
    made.ariaLabel = `${list.labels[field]} · ${list.labels.line} ${row.line}`;
    made.onchange = () => {
      made.isBeingTyped = false;
      choose(row.id, field, field === "is_taken" ? made.checked : made.value);
    };
    made.oninput = () => (made.isBeingTyped = true);
    made.onblur = () => (made.isBeingTyped = false);
    return made;
  }

  function makeRow(row) {
    const tick = row.isHeader ? null : control(row, "is_taken");
    const cell = (className, content) => element("td", content, { className });
    const [text, state] = [cell("text", row.text), cell("state")];
    const cells = Object.fromEntries(FIELDS.map((field) => [field, cell(field)]));
    const first = cell("line", element("label", [tick, element("span", row.line)]));
    return {
      tr: element("tr", [first, text, ...Object.values(cells), state]),
      tick,
      text,
      cells,
      state,
    };
  }

  // Rows are changed in place, so that the cursor stays where the teacher is typing.
  function drawRow(row) {
    if (!drawn.has(row.id)) drawn.set(row.id, makeRow(row));
    const { tr, tick, text, cells, state } = drawn.get(row.id);
    if (tick) tick.checked = Boolean(row.isTaken);
    tr.className = row.isOpen ? "open" : row.isSame ? "same" : row.isTaken ? "" : "left-out";
    text.colSpan = row.isTaken ? 1 : FIELDS.length;
    state.colSpan = row.isTaken || !hasPupils() ? 1 : 2;
    state.replaceChildren(row.state, ...(row.note ? [element("small", row.note)] : []));
    for (const [field, cell] of Object.entries(cells)) {
      cell.hidden = !row.isTaken || (field === "who" && !hasPupils());
      if (cell.hidden || !(field in row)) {
        cell.replaceChildren();
        continue;
      }
      const input = cell.firstChild ?? cell.appendChild(control(row, field));
      if (field === "who") {
        offerPupils(input, row, input.matches(":focus"));
        input.onfocus = () => offerPupils(input, row, true);
      } else if (!input.isBeingTyped) input.value = row[field];
    }
    return tr;
  }

  const hasPupils = () => Object.keys(list.pupils).length > 0;

  function fill(table, rows) {
    const columns = ["line", "text", ...FIELDS, "state"].filter(
      (one) => one !== "who" || hasPupils(),
    );
    const titles = columns.map((one) =>
      element("th", list.labels[one], { scope: "col", className: one }),
    );
    table.createTHead().replaceChildren(element("tr", titles));
    const body = table.tBodies[0] ?? table.createTBody();
    const wanted = new Set(rows.map(drawRow));
    for (const tr of [...body.children]) if (!wanted.has(tr)) tr.remove();
    let next = body.firstChild;
    for (const tr of wanted) {
      if (tr === next) next = next.nextSibling;
      else body.insertBefore(tr, next);
    }
  }

  function draw() {
    const folded = list.rows.filter((row) => row.isApart);
    fill(
      main,
      list.rows.filter((row) => !row.isApart),
    );
    fill(apart, fold.open ? folded : []);
    fold.hidden = !folded.length;
    summary.textContent = list.labels.apart;
  }

  return (given, setStateValue) => {
    send = setStateValue;
    choices ??= JSON.parse(given.choices);
    // An answer to earlier choices would undo the latest for a moment.
    if (given.choices !== JSON.stringify(choices)) return;
    list = given;
    draw();
  };
}

export default function ({ data, parentElement, setStateValue }) {
  if (!tables.has(parentElement)) tables.set(parentElement, start(parentElement));
  tables.get(parentElement)(JSON.parse(new TextDecoder().decode(data)), setStateValue);
}
