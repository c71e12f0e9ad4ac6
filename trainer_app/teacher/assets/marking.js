// Marking a batch. Each tap shows at once, and is stored in the background.
/* global element */

const NEXT_MARK = { right: "wrong", wrong: "blank", blank: "right" };
const SIGNS = { right: "✓", wrong: "✗", blank: "∅" };
const ADDRESS = "yams/teacher/marks";
const RETRY_MS = 5000;
// Nobody reads a sheet in less time than this, so an earlier press repeats the one that opened it.
const REPEAT_MS = 800;
const FINGER_PX = 24;

function styled(tag, className, content = [], properties = {}) {
  return element(tag, content, { className, ...properties });
}

function button(name, content, onclick) {
  const made = styled("button", name, content, { onclick });
  made.dataset.testid = `mark-${name}`;
  return made;
}

function die(face, pips) {
  const dots = (pips[face] ?? []).map(([x, y]) =>
    element("i", [], { style: `left: ${x}%; top: ${y}%` }),
  );
  return styled("span", "die", face ? dots : "?", { role: "img", ariaLabel: face || "?" });
}

function showStored(sheet) {
  const { wrong = [], blank = [], written = {} } = sheet.marks ?? {};
  for (const item of sheet.items) {
    item.mark = wrong.includes(item.number) ? "wrong" : "right";
    if (blank.includes(item.number)) item.mark = "blank";
    item.written = String(written[item.number] ?? "");
  }
}

const isFinished = (sheet) => Boolean(sheet.marks) && !sheet.marks.unfinished;
const isMiscopied = (item) => item.mark === "wrong" && item.written === String(item.answer);

// An unfinished sheet with no item wrong or blank has no marks at all.
function marksOf({ items }, finished) {
  const numbers = (mark) => items.filter((item) => item.mark === mark).map((item) => item.number);
  const copied = items.filter(
    (item) => item.mark === "wrong" && item.written && !isMiscopied(item),
  );
  const written = Object.fromEntries(copied.map((item) => [item.number, Number(item.written)]));
  const marks = { wrong: numbers("wrong"), blank: numbers("blank"), written };
  if (finished) return marks;
  return marks.wrong.length || marks.blank.length ? { ...marks, unfinished: true } : null;
}

// The tab keeps marks that the server has not confirmed, so that they outlive a reload.
const unsentKey = ({ pupil, code }) => `yams-marks-${pupil}-${code}`;
const request = ({ pupil, code, marks, known }) => JSON.stringify({ pupil, code, marks, known });

async function post(body) {
  try {
    return await (await fetch(ADDRESS, { method: "POST", body, keepalive: true })).json();
  } catch {
    return null;
  }
}

// A sheet has one request under way at most, so that a tap never overtakes an earlier one.
// The server replaces only the marks in `known`, and so none from a colleague or another tab.
async function send(sheet, onSettled) {
  if (sheet.isSending) return;
  sheet.isSending = true;
  clearTimeout(sheet.retry);
  let sent, reply;
  do {
    sent = sheet.marks;
    // A request with no reply may have been stored all the same.
    if (!sheet.known.includes(sent)) sheet.known.push(sent);
    sessionStorage.setItem(unsentKey(sheet), request(sheet));
    reply = await post(request(sheet));
    if (!reply || reply.error) break;
    const isLatest = sessionStorage.getItem(unsentKey(sheet)) === request(sheet);
    if ("theirs" in reply) sent = sheet.marks = reply.theirs;
    if (isLatest) sessionStorage.removeItem(unsentKey(sheet));
    sheet.known = [sent];
  } while (sent !== sheet.marks);
  sheet.isSending = false;
  if (!reply) sheet.retry = setTimeout(() => send(sheet, onSettled), RETRY_MS);
  onSettled(sheet, reply);
}

function start(root, { sheets, labels, pips }) {
  const [names, status, paper] = ["names", "status", "paper"].map((name) => styled("div", name));
  status.setAttribute("aria-live", "polite");
  const problems = styled("div", "problems", [], { role: "alert" });
  root.append(names, status, paper, problems, styled("p", "how", labels.how));
  for (const sheet of sheets) {
    names.append(
      button("name", [styled("span", "sign"), sheet.label], (click) => go(sheet, click)),
    );
  }
  for (const sheet of sheets) {
    const unsent = JSON.parse(sessionStorage.getItem(unsentKey(sheet)));
    Object.assign(sheet, unsent ?? { known: [sheet.marks] });
    showStored(sheet);
    if (unsent) send(sheet, settle);
  }
  let open =
    sheets.find((sheet) => sheet.marks?.unfinished) ??
    sheets.find((sheet) => !sheet.marks) ??
    sheets[0];
  // Set for a moment after a sheet opens: where the click that opened it fell, and its timer.
  let opening = null;

  function store(sheet, marks) {
    Object.assign(sheet, { marks, wasChanged: false });
    sessionStorage.setItem(unsentKey(sheet), request(sheet));
    send(sheet, settle);
  }

  function settle(sheet, reply) {
    sheet.error = reply ? reply.error : labels.offline;
    if (reply && "theirs" in reply) {
      sheet.wasChanged = true;
      showStored(sheet);
      if (sheet === open) draw();
    }
    drawProgress();
  }

  function setOpening(point) {
    clearTimeout(opening?.timer);
    opening = point && { ...point, timer: setTimeout(() => setOpening(null), REPEAT_MS) };
    paper.querySelector(".save").ariaDisabled = Boolean(opening);
  }

  function go(sheet, click) {
    open = sheet;
    draw();
    setOpening(click?.detail ? { x: click.clientX, y: click.clientY } : {});
    const { top } = paper.getBoundingClientRect();
    const isInView = top >= parseFloat(getComputedStyle(paper).scrollMarginTop);
    if (!isInView || top > window.innerHeight * 0.7) paper.scrollIntoView();
    paper.querySelector(".save").focus({ preventScroll: true });
    showOpenName();
  }

  function showOpenName() {
    const name = names.children[sheets.indexOf(open)];
    names.scrollTop = name.offsetTop - (names.clientHeight - name.offsetHeight) / 2;
  }

  // The second half of a double click must not act on whatever the new sheet has put under it.
  root.addEventListener(
    "click",
    (click) => {
      if (!opening || click.target.closest(".save")) return;
      const distance = Math.hypot(click.clientX - opening.x, click.clientY - opening.y);
      if (distance < FINGER_PX) click.stopPropagation();
    },
    true,
  );

  const following = () => sheets[sheets.indexOf(open) + 1] ?? open;

  function save(click) {
    // Each early press starts the wait again, so that no run of presses gets through.
    if (opening) return setOpening(opening);
    const miscopied = open.items.find(isMiscopied);
    if (miscopied) {
      const field = paper.querySelector(`[data-number="${miscopied.number}"] input`);
      field.setCustomValidity(labels.is_right);
      field.reportValidity();
      return;
    }
    store(open, marksOf(open, true));
    go(following(), click);
  }

  function unmark() {
    if (!window.confirm(`${open.label} · ${labels.unmark_sure}`)) return;
    store(open, null);
    showStored(open);
    go(open);
  }

  function change(items, mark, focused = items[0]) {
    items.forEach((item) => (item.mark = mark));
    store(open, marksOf(open, isFinished(open)));
    draw();
    setOpening(null);
    focusOn(focused);
  }

  function focusOn(item) {
    paper.querySelector(`[data-number="${item?.number}"] .item`)?.focus();
  }

  function drawNames() {
    // The buttons stay, as one that was replaced during a click would lose that click.
    sheets.forEach((sheet, place) => {
      const sign = sheet.error ? "⚠" : isFinished(sheet) ? "✓" : sheet.marks ? "✎" : "";
      const name = names.children[place];
      name.firstChild.textContent = sign;
      name.ariaCurrent = sheet === open;
    });
  }

  function drawProgress() {
    drawNames();
    const done = sheets.filter((sheet) => isFinished(sheet) && !sheet.error).length;
    const isSending = sheets.some((sheet) => sheet.isSending);
    const state = isSending ? labels.saving : done === sheets.length ? labels.finished : "";
    status.textContent = `${labels.count} ${done} / ${sheets.length}${state && " · "}${state}`;
    drawProblems();
  }

  function drawProblems() {
    const who = (some) => some.map((sheet) => sheet.label).join(", ");
    const failed = sheets.filter((sheet) => sheet.error);
    const changed = sheets.filter((sheet) => sheet.wasChanged);
    const retry = () => failed.forEach((sheet) => send(sheet, settle));
    problems.replaceChildren();
    if (changed.length)
      problems.append(styled("p", "failed", `${labels.changed} ${who(changed)}.`));
    if (failed.length) {
      const text = `${labels.unsaved} ${who(failed)}. ${failed[0].error} `;
      problems.append(styled("p", "failed", [text, button("retry", labels.retry, retry)]));
    }
  }

  function writtenField(item) {
    const field = element("input", [], { value: item.written, inputMode: "numeric" });
    field.oninput = () => {
      field.setCustomValidity("");
      item.written = field.value = field.value.replace(/\D/g, "").slice(0, 6);
      store(open, marksOf(open, isFinished(open)));
      drawProgress();
    };
    return element("label", [labels.wrote, field]);
  }

  function card(item) {
    const dice = item.dice.map((face) => die(face, pips));
    const content = [
      styled("span", "number", String(item.printed)),
      styled("span", "key", [
        dice.length && styled("span", "dice", dice),
        item.before,
        item.key && element("b", item.key),
        item.after,
      ]),
      element("small", item.isExample && labels.example),
    ];
    // Only the items that count show a sign.
    const reaches = (other) => other.number >= item.number && other.mark !== "right";
    if (!item.isExample && (isFinished(open) || open.items.some(reaches))) {
      content[2].append(`${SIGNS[item.mark]} `, element("span", labels[item.mark]));
    }
    const tap = button("item", content, () => change([item], NEXT_MARK[item.mark]));
    tap.disabled = item.isExample;
    const rest = open.items.filter((other) => other.number > item.number && other.mark === "right");
    const made = styled("div", `card ${item.mark}`, [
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
    const cards = styled("div", "cards", open.items.map(card));
    cards.style.setProperty("--across", open.across);
    paper.replaceChildren(
      element("header", [
        element("h2", [open.name, element("small", `${open.title} · ${open.code}`)]),
        Object.assign(button("unmark", labels.unmark, unmark), { disabled: !open.marks }),
        following() !== open && button("skip", labels.skip, (click) => go(following(), click)),
        button("save", isAllRight ? labels.all_right : labels.save, save),
      ]),
      cards,
      styled("p", "how", open.marks?.unfinished && labels.unfinished),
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
    const isUnsaved = sheets.some((sheet) => sheet.isSending || sheet.error);
    if (root.isConnected && isUnsaved) event.preventDefault();
  });
  draw();
  showOpenName();
}

export default function ({ data, parentElement }) {
  // A rerun must not undo the taps on the open sheet. Another batch is another component.
  if (parentElement.querySelector(".marking")) return;
  const root = parentElement.appendChild(styled("div", "marking"));
  start(root, JSON.parse(new TextDecoder().decode(data)));
}
