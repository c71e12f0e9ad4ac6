// Inlined in pages, and written for browsers of any age (ES5): a sentence in place of a blank.

/* exported showSentence */

/** `sentences` has one for each language. With no language in common, all are shown. */
function showSentence(sentences) {
  var known = (navigator.languages || [navigator.language || ""])
    .map(function (tag) {
      return tag.slice(0, 2).toLowerCase();
    })
    .filter(function (language) {
      return sentences[language];
    });
  var box = document.createElement("div");
  box.setAttribute("role", "alert");
  box.setAttribute("data-testid", "cannot-start");
  box.style.cssText =
    "position: fixed; top: 0; right: 0; bottom: 0; left: 0; z-index: 9999999; padding: 15vh 10vw;" +
    "background: #fffdf7; color: #2b2118; font: 1.4rem/1.5 sans-serif; text-align: center";
  (known.length ? [known[0]] : Object.keys(sentences)).forEach(function (language) {
    var line = box.appendChild(document.createElement("p"));
    line.lang = language;
    line.textContent = sentences[language];
  });
  (document.body || document.documentElement).appendChild(box);
}
