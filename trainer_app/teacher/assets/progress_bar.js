// After a click on a download, ask how far the file is until it is made.

if (!window.yamsWatchesDownloads) {
  window.yamsWatchesDownloads = true;
  const PAUSE_MS = 700;
  const note = document.createElement("p");
  note.className = "yams job";
  note.setAttribute("role", "status");
  document.body.append(note);

  const ask = async (address) => {
    const step = await fetch(address)
      .then((reply) => reply.json())
      .catch(() => null);
    note.textContent = step ? step.text : "";
    if (!step) return;
    note.style.setProperty("--done", `${step.percent}%`);
    setTimeout(ask, PAUSE_MS, address);
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="yams/teacher/"]');
    if (link) setTimeout(ask, PAUSE_MS, new URL("progress", link.href));
  });
}
