// Loads the board's script in a browser that can run it, and says why when it cannot.

/* global showSentence */
/* exported guard */

function guard(settings) {
  window.yamsFailed = function () {
    showSentence(settings.notLoaded);
  };
  // One mark of late 2022 in CSS, and one in JavaScript.
  var isRecent = window.CSS && CSS.supports("height", "1dvh") && [].findLast;
  if (!isRecent) return showSentence(settings.tooOld);
  var script = document.createElement("script");
  script.type = "module";
  script.src = settings.script;
  script.onerror = window.yamsFailed;
  document.body.appendChild(script);
}
