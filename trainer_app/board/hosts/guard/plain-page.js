// Loads the board's script in a browser that can run it, and says why when it cannot.

/* global showSentence */
/* exported guard */

function guard(settings) {
  window.yamsFailed = function () {
    showSentence(settings.notLoaded);
  };
  // The newest things that the board needs: Safari 16, Chrome 108, Firefox 110.
  var isRecent = window.CSS && CSS.supports("height", "calc(1dvh + 1cqw)") && [].findLast;
  if (!isRecent) return showSentence(settings.tooOld);
  var script = document.createElement("script");
  script.type = "module";
  script.src = settings.script;
  script.onerror = window.yamsFailed;
  document.body.appendChild(script);
}
