// One pupil's grades and comment, stored as they are entered.
// Streamlit's text area would send its text only when the cursor leaves it.
/* global element */

const ADDRESS = "yams/teacher/grades";
const RETRY_MS = 3000;
// A request with no reply may have been stored, so the page remembers this many of its texts.
const MOST_KNOWN = 8;

async function post(change, labels) {
  try {
    const body = JSON.stringify(change);
    return await (await fetch(ADDRESS, { method: "POST", body, keepalive: true })).json();
  } catch {
    return { error: labels.offline, isOffline: true };
  }
}

function start(root, { pupil, term, stored, skills, limit, labels }) {
  // The draft holds what the server has not confirmed. It outlives a reload and a new sign-in.
  const draftName = `yams-grades-${pupil}-${term}`;
  const blank = { grades: {}, comment: null, known: [stored.comment] };
  const draft = JSON.parse(sessionStorage.getItem(draftName)) ?? blank;
  const isUnsaved = () => draft.comment !== null || Object.keys(draft.grades).length > 0;
  let [waiting, isQueued, hasChanged, reply] = [0, false, isUnsaved(), {}];

  const field = element("textarea", [], { id: "comment", rows: 4 });
  const [count, status] = [element("small"), element("span")];
  const problem = element("div", [], { className: "problem", role: "alert" });
  const lists = new Map();
  const rows = skills.map(({ id, name, options, figure, evidence }) => {
    const choices = options.map(([value, text]) => element("option", text, { value }));
    const list = element("select", choices, { id, onchange: () => choose(id, list.value) });
    lists.set(id, list);
    return element("div", [
      element("label", name, { htmlFor: id }),
      options.length ? list : element("span", figure),
      element("small", evidence),
    ]);
  });
  status.dataset.testid = "grades-status";
  root.append(
    element("label", labels.comment, { htmlFor: field.id }),
    field,
    element("footer", [status, count]),
    problem,
    element("div", rows, { className: "skills" }),
  );

  function choose(skill, grade) {
    draft.grades[skill] = grade;
    change();
  }

  function change() {
    hasChanged = true;
    sendInTurn();
    draw();
  }

  function sendInTurn() {
    if (waiting) isQueued = true;
    else send();
  }

  async function send() {
    const sent = structuredClone(draft);
    // The server replaces only a comment that this page knows of, and so never a colleague's.
    if (sent.comment !== null && !draft.known.includes(sent.comment)) {
      draft.known = [draft.known[0], ...draft.known.slice(1).slice(-MOST_KNOWN), sent.comment];
    }
    [waiting, isQueued] = [waiting + 1, false];
    keepDraft();
    reply = await post({ pupil, term, ...sent }, labels);
    waiting -= 1;
    if (reply.stored) confirm(sent);
    draw();
    if (isQueued) sendInTurn();
    else if (reply.isOffline) setTimeout(retry, RETRY_MS);
  }

  function retry() {
    if (reply.isOffline && isUnsaved() && root.isConnected) sendInTurn();
  }

  function confirm(sent) {
    const isCommentStored = sent.comment !== null && !reply.error;
    stored = reply.stored;
    for (const [skill, grade] of Object.entries(sent.grades)) {
      if (draft.grades[skill] === grade) delete draft.grades[skill];
    }
    if (isCommentStored && draft.comment === sent.comment) draft.comment = null;
    if (!isCommentStored && draft.comment !== null) return;
    // Another tab's comment is shown. The server's tidying of this page's own text is not.
    if (!isCommentStored && stored.comment !== draft.known[0]) field.value = stored.comment;
    draft.known = [stored.comment, ...(waiting ? draft.known.slice(1) : [])];
  }

  function keepDraft() {
    if (isUnsaved()) sessionStorage.setItem(draftName, JSON.stringify(draft));
    else sessionStorage.removeItem(draftName);
  }

  function keep(comment) {
    Object.assign(draft, { comment, known: [stored.comment] });
    field.value = comment;
    reply = {};
    change();
    field.focus();
  }

  function draw() {
    keepDraft();
    for (const [skill, list] of lists) {
      list.value = draft.grades[skill] ?? stored.grades[skill] ?? "";
    }
    count.textContent = `${field.value.length} / ${limit}`;
    const error = (isUnsaved() && reply.error) || "";
    const progress = isUnsaved() ? labels.saving : labels.saved;
    status.textContent = error ? "" : hasChanged ? progress : labels.automatic;
    if (problem.dataset.error === error) return;
    problem.dataset.error = error;
    const choices = [
      element("button", labels.keepMine, { onclick: () => keep(field.value) }),
      element("button", labels.keepTheirs, { onclick: () => keep(stored.comment) }),
    ];
    problem.replaceChildren(...(error ? [element("p", error)] : []));
    if (error && reply.isConflict) problem.append(...choices);
  }

  field.value = draft.comment ?? stored.comment;
  field.oninput = () => {
    draft.comment = field.value;
    change();
  };
  // Coming back to the page fetches what another tab has stored.
  field.onfocus = sendInTurn;
  // A page that closes cannot wait for its turn.
  const hurry = () => isQueued && send();
  window.addEventListener("pagehide", hurry);
  document.addEventListener("visibilitychange", hurry);
  window.addEventListener("beforeunload", (event) => {
    if (isUnsaved() && reply.error && root.isConnected) event.preventDefault();
  });
  send();
  draw();
}

export default function ({ data, parentElement }) {
  // A rerun must not undo the typing. Another pupil or term is another component.
  if (parentElement.querySelector(".grades")) return;
  const root = parentElement.appendChild(element("div", [], { className: "grades" }));
  start(root, JSON.parse(new TextDecoder().decode(data)));
}
