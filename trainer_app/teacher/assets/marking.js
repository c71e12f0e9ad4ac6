// Marking a batch. A tap changes this page alone; a finished sheet is posted in the background.

const NEXT_MARK = { right: "wrong", wrong: "blank", blank: "right" };
const SIGNS = { right: "✓", wrong: "✗", blank: "∅" };
const ADDRESS = "yams/teacher/marks";

function element(tag, className, content = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), { className }, properties);
  made.append(...[content].flat().filter(Boolean));
  return made;
}

function button(name, content, onclick) {
  const made = element("button", name, content, { onclick });
  made.dataset.testid = `mark-${name}`;
  return made;
}

function die(face, pips) {
  const dots = (pips[face] ?? []).map(([x, y]) =>
    element("i", "", [], { style: `left: ${x}%; top: ${y}%` }),
  );
  return element("span", "die", face ? dots : "?", { role: "img", ariaLabel: face || "?" });
}

function showStored(sheet) {
  const { wrong = [], blank = [], written = {} } = sheet.marks ?? {};
  for (const item of sheet.items) {
    item.mark = wrong.includes(item.number) ? "wrong" : "right";
    if (blank.includes(item.number)) item.mark = "blank";
    item.written = String(written[item.number] ?? "");
  }
}

function marksOf({ items }) {
  const numbers = (mark) => items.filter((item) => item.mark === mark).map((item) => item.number);
  const copied = items.filter((item) => item.mark === "wrong" && item.written);
  const written = Object.fromEntries(copied.map((item) => [item.number, Number(item.written)]));
  return { wrong: numbers("wrong"), blank: numbers("blank"), written };
}

// Resolves to the reason why the marks were not stored, if any.
async function post({ pupil, code, known }, marks, labels) {
  try {
    const body = JSON.stringify({ pupil, code, marks, known });
    const reply = await fetch(ADDRESS, { method: "POST", body, keepalive: true });
    return (await reply.json()).error;
  } catch {
    return labels.offline;
  }
}

function start(root, { sheets, labels, pips }) {
  const [names, status, paper] = ["names", "status", "paper"].map((name) => element("div", name));
  status.setAttribute("aria-live", "polite");
  root.append(names, status, paper, element("p", "how", labels.how));
  sheets.forEach(showStored);
  // The server replaces only marks that this page knows of, and so none of a colleague.
  for (const sheet of sheets) sheet.known = [sheet.marks];
  let open = sheets.find((sheet) => !sheet.marks) ?? sheets[0];
  // One at a time, so that a correction never overtakes what it corrects.
  let sending = Promise.resolve();
  let waiting = 0;

  function store(sheet, marks) {
    Object.assign(sheet, { marks, error: "", isChanged: false });
    waiting += 1;
    sending = sending.then(async () => {
      sheet.error = await post(sheet, marks, labels);
      // A request with no reply may have been stored all the same.
      sheet.known = sheet.error ? [sheet.known[0], marks] : [marks];
      waiting -= 1;
      drawProgress();
    });
  }

  function go(sheet) {
    open = sheet;
    draw();
    paper.querySelector(".save").focus({ preventScroll: true });
  }

  const following = () => sheets[sheets.indexOf(open) + 1] ?? open;
  const isMiscopied = (item) => item.mark === "wrong" && item.written === String(item.answer);

  function save() {
    const miscopied = open.items.find(isMiscopied);
    if (miscopied) {
      const field = paper.querySelector(`[data-number="${miscopied.number}"] input`);
      field.setCustomValidity(labels.is_right);
      field.reportValidity();
      return;
    }
    store(open, marksOf(open));
    go(following());
  }

  function unmark() {
    if (!window.confirm(`${open.name} · ${labels.unmark_sure}`)) return;
    store(open, null);
    showStored(open);
    go(open);
  }

  function change(items, mark, focused = items[0]) {
    items.forEach((item) => (item.mark = mark));
    open.isChanged = true;
    draw();
    focusOn(focused);
  }

  function focusOn(item) {
    paper.querySelector(`[data-number="${item?.number}"] .item`)?.focus();
  }

  function drawProgress() {
    const focused = [...names.children].indexOf(names.querySelector(":focus"));
    names.replaceChildren(
      ...sheets.map((sheet) => {
        const sign = sheet.error ? "⚠" : sheet.isChanged ? "✎" : sheet.marks ? "✓" : "";
        const name = button("name", [element("span", "sign", sign), sheet.name], () => go(sheet));
        name.setAttribute("aria-current", sheet === open);
        return name;
      }),
    );
    names.children[focused]?.focus();
    const failed = sheets.filter((sheet) => sheet.error);
    const done = sheets.filter((sheet) => sheet.marks && !sheet.error && !sheet.isChanged).length;
    const count = `${labels.count} ${done} / ${sheets.length}`;
    const state = waiting ? labels.saving : done === sheets.length ? labels.finished : "";
    status.replaceChildren(element("span", "", `${count}${state && " · "}${state}`));
    if (failed.length) {
      const who = failed.map((sheet) => sheet.name).join(", ");
      const retry = () => failed.forEach((sheet) => store(sheet, sheet.marks));
      const text = `${labels.unsaved} ${who}. ${failed[0].error} `;
      status.append(element("p", "failed", [text, button("retry", labels.retry, retry)]));
    }
  }

  function writtenField(item) {
    const field = element("input", "", [], { value: item.written, inputMode: "numeric" });
    field.oninput = () => {
      field.setCustomValidity("");
      item.written = field.value = field.value.replace(/\D/g, "").slice(0, 6);
      open.isChanged = true;
      drawProgress();
    };
    return element("label", "", [labels.wrote, field]);
  }

  function card(item) {
    const dice = item.dice.map((face) => die(face, pips));
    const content = [
      element("span", "number", String(item.printed)),
      element("span", "key", [
        dice.length && element("span", "dice", dice),
        item.before,
        item.key && element("b", "", item.key),
        item.after,
      ]),
      element("small", "", item.isExample ? labels.example : `${SIGNS[item.mark]} `),
    ];
    if (!item.isExample) content[2].append(element("span", "", labels[item.mark]));
    const tap = button("item", content, () => change([item], NEXT_MARK[item.mark]));
    tap.disabled = item.isExample;
    const rest = open.items.filter((other) => other.number > item.number && other.mark === "right");
    const made = element("div", `card ${item.mark}`, [
      tap,
      item.mark === "wrong" && item.takesANumber && writtenField(item),
      item.mark === "blank" &&
        open.items[item.number]?.mark === "right" &&
        button("rest", labels.rest_blank, () => change(rest, "blank", item)),
    ]);
    made.dataset.number = item.number;
    return made;
  }

  function draw() {
    const isAllRight = open.items.every((item) => item.mark === "right");
    const cards = element("div", "cards", open.items.map(card));
    cards.style.setProperty("--across", open.across);
    paper.replaceChildren(
      element("header", "", [
        element("h2", "", [open.name, element("small", "", `${open.title} · ${open.code}`)]),
        open.marks && button("unmark", labels.unmark, unmark),
        following() !== open && button("skip", labels.skip, () => go(following())),
        button("save", isAllRight ? labels.all_right : labels.save, save),
      ]),
      cards,
    );
    drawProgress();
  }

  paper.onkeydown = (event) => {
    const { key, target } = event;
    const at = Number(target.closest(".card")?.dataset.number ?? 0) - 1;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -open.across, ArrowDown: open.across };
    // By the key's place: a French keyboard's digits need Shift.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const field = target.closest(".card")?.querySelector("input");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && target.matches(".item, .save, input")) {
      if (!event.repeat) save();
    } else if (key in steps) {
      focusOn(at < 0 ? open.items.find((item) => !item.isExample) : open.items[at + steps[key]]);
    } else if (digit && field && field !== target) {
      field.focus();
      field.value = digit;
      field.oninput();
    } else if (digit && field && key !== digit) {
      field.value += digit;
      field.oninput();
    } else return;
    event.preventDefault();
  };
  window.addEventListener("beforeunload", (event) => {
    const isUnsaved = waiting || sheets.some((sheet) => sheet.error || sheet.isChanged);
    if (root.isConnected && isUnsaved) event.preventDefault();
  });
  draw();
}

export default function ({ data, parentElement }) {
  // A rerun must not undo the taps on the open sheet. Another batch is another component.
  if (parentElement.querySelector(".marking")) return;
  const root = parentElement.appendChild(element("div", "marking"));
  start(root, JSON.parse(new TextDecoder().decode(data)));
}
