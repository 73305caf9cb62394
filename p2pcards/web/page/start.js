// Says why the page has not started, and loads it again if that may help.
// biome-ignore-all lint: it is written in ES5, so that the oldest browsers can run it.

(function () {
  var RETRY_MS = 1000;
  var PATIENCE_MS = 20000;
  var isIncomplete = false;
  var stalled = setTimeout(tryAgain, PATIENCE_MS);

  /** @param {string} attribute */
  function showOnly(attribute) {
    var note = document.getElementById("starting");
    if (!note) return;
    note.textContent = note.getAttribute(attribute);
    note.hidden = false;
    document.body.textContent = "";
    document.body.appendChild(note);
  }

  function tryAgain() {
    showOnly("data-not-loaded");
    setTimeout(location.reload.bind(location), RETRY_MS);
  }

  /** @param {Event} event A module that fails is reported on the script that imports it. */
  function noteFailure(event) {
    var file = event.target;
    if (file instanceof HTMLScriptElement) isIncomplete = true;
    if (file instanceof HTMLLinkElement && file.rel === "stylesheet") isIncomplete = true;
  }

  addEventListener("error", noteFailure, true);
  addEventListener("load", function () {
    clearTimeout(stalled);
    // Of all that the page cannot do without, browsers got this last.
    if (!Object.hasOwn) showOnly("data-too-old");
    else if (isIncomplete) tryAgain();
  });
})();
