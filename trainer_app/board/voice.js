// Reading aloud, with the device's own voices only: a remote voice would send the text away.

const synthesis = window.speechSynthesis;
let current = null;

function voiceFor(language) {
  const voices = (synthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.toLowerCase().startsWith(language),
  );
  return voices.find((voice) => voice.default) ?? voices[0];
}

export function canSpeak(language) {
  return Boolean(voiceFor(language));
}

export function onVoicesChanged(listener) {
  synthesis?.addEventListener?.("voiceschanged", listener);
}

export function hush() {
  if (current) synthesis.cancel();
  current = null;
}

export function speak(text, language, onEnd) {
  hush();
  const voice = text && voiceFor(language);
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
    voice,
    lang: voice.lang,
    rate: 0.9,
    onend: () => current === utterance && onEnd(),
  });
  current = utterance;
  synthesis.speak(utterance);
}
