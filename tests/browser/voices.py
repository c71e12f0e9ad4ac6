"""Stand-ins for `speechSynthesis` that behave as an iPad, an Android tablet and a desktop do."""

import json

from playwright.sync_api import expect

from tests.browser.board import Board
from trainer_app.records.school.pupils import Pupil


def voice(name, lang, uri=None, **more):
    usual = {"voiceURI": uri or name, "localService": True, "default": False}
    return {"name": name, "lang": lang, **usual, **more}


IPAD = {
    "needsATap": True,
    "voices": [
        voice(*names, default=True)
        for names in (
            ("Bulles", "en-US", "com.apple.speech.synthesis.voice.Bubbles"),
            ("Grand-mère", "fr-FR", "com.apple.eloquence.fr-FR.Grandma"),
            ("Opa", "de-DE", "com.apple.eloquence.de-DE.Grandpa"),
            ("Amélie", "fr-CA", "com.apple.voice.enhanced.fr-CA.Amelie"),
            ("Thomas", "fr-FR", "com.apple.voice.compact.fr-FR.Thomas"),
            ("Audrey", "fr-FR", "com.apple.voice.enhanced.fr-FR.Audrey"),
            ("Anna", "de-DE", "com.apple.voice.compact.de-DE.Anna"),
            ("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
        )
    ],
}
ANDROID = {
    "notInstalled": ["de_DE", "de_AT", "fr_FR"],
    "voices": [
        voice("English United States", "en_US", default=True),
        voice("French Canada", "fr_CA"),
        voice("French France", "fr_FR"),
        voice("German Austria", "de_AT"),
        voice("German Germany", "de_DE"),
    ],
}
DESKTOP = {
    "isLate": True,
    "voices": [
        voice("Microsoft David", "en-US", default=True),
        voice("Google français", "fr-FR", localService=False),
        voice("Google Deutsch", "de-DE", localService=False),
        voice("Microsoft Hortense", "fr-FR"),
    ],
}

# `heard` lists what reached the speaker. With `ms: null`, only `endSpeech()` ends an utterance.
STAND_IN = """({voices, needsATap, isLate, notInstalled = [], ms}) => {
  const queue = [], synthesis = new EventTarget();
  const start = ([utterance] = queue) => {
    if (!utterance) return;
    const {text, voice, lang} = utterance;
    const later = (run, ms) => setTimeout(() => queue[0] === utterance && run(), ms);
    if (notInstalled.includes(voice?.lang))
      return later(() => end("onerror", {error: "language-unavailable"}));
    if (!text) return later(endSpeech);
    heard.push((utterance.noted = {text, voice: voice?.name, lang, isCut: false}));
    later(() => utterance.onstart?.());
    if (ms !== null) later(endSpeech, ms);
  };
  const end = (handler, event) => {
    const utterance = queue.shift();
    start();
    utterance?.[handler]?.(event);
  };
  Object.assign(synthesis, {
    getVoices: () => (isLate ? [] : voices),
    speak(utterance) {
      needsATap &&= !(window.event?.isTrusted && ["click", "keydown"].includes(window.event.type));
      if (!needsATap && queue.push(utterance) === 1) start();
    },
    cancel() {
      for (const utterance of queue.splice(0)) {
        if (utterance.noted) utterance.noted.isCut = true;
        setTimeout(() => utterance.onerror?.({error: "interrupted"}));
      }
    },
  });
  Object.defineProperty(synthesis, "speaking", {get: () => queue.length > 0});
  Object.defineProperty(window, "speechSynthesis", {value: synthesis});
  Object.assign(window, {
    heard: [],
    endSpeech: () => end("onend"),
    bringVoices: () => { isLate = false; synthesis.dispatchEvent(new Event("voiceschanged")); },
    SpeechSynthesisUtterance: class { constructor(text) { this.text = text; } },
  });
}"""


class SpeakingBoard(Board):
    @classmethod
    def on(cls, folder, server, page, device, ms=5, **settings):
        """A six-year-old at their home screen."""
        pupil = Pupil("", "Léa", **{"level": "cp", **settings})
        page.add_init_script(f"({STAND_IN})({json.dumps({**device, 'ms': ms})})")
        board = cls.of(pupil, folder, server, page)
        expect(board["new-game"]).to_be_visible()
        return board

    @property
    def heard(self):
        return self.page.evaluate("heard")

    @property
    def said(self):
        return [one["text"] for one in self.heard]

    def hears(self, words, since=0):
        """Wait for an utterance that holds `words`."""
        found = "([words, since]) => heard.slice(since).find(({text}) => text.includes(words))"
        return self.page.wait_for_function(found, arg=[words, since]).json_value()

    def end_speech(self):
        self.page.evaluate("endSpeech()")
