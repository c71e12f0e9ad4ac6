// Streamlit's page stays blank without iterator helpers: Safari 18.4, Chrome 122, Firefox 131.

/* global showSentence */
/* exported guard */

function guard(settings) {
  if (window.Iterator && window.Iterator.prototype.map) return;
  if (settings.lightPage) location.replace(settings.lightPage + location.search + location.hash);
  else showSentence(settings.tooOld);
}
