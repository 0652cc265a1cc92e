// Reads aloud with a browser voice marked as local, or else the server's espeak-ng, so no text leaves the machine.

/** @param {string} language @param {string[]} serverSentences */
export function createVoice(language, serverSentences) {
  const audio = new Audio();
  const localVoice = () =>
    globalThis.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));

  function hush() {
    globalThis.speechSynthesis?.cancel();
    audio.pause();
  }

  /** @param {string} text */
  function say(text) {
    hush();
    const voice = localVoice();
    if (voice) {
      const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
      speechSynthesis.speak(utterance);
    } else if (serverSentences.includes(text)) {
      audio.src = `speech?n=${serverSentences.indexOf(text)}`;
      audio.play().catch(() => {}); // cut short by the next sentence
    }
  }

  return { say, hush, available: () => Boolean(localVoice()) || serverSentences.length > 0 };
}
