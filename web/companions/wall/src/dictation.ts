// Speaking a message, after being told where the sound may go.
import type { Composer } from "./composer";
import { byId, offer, showPanel } from "./page";

interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult: ((event: { results: ArrayLike<ArrayLike<{ transcript: string }>> }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
}

type Makers = Record<string, (new () => Recognition) | undefined>;

export function offerDictation(composer: Composer): void {
  const makers = window as unknown as Makers;
  const Recogniser = makers.SpeechRecognition ?? makers.webkitSpeechRecognition;
  if (!Recogniser) return;
  let listening: Recognition | null = null;
  let agreed = false;

  function finish(): void {
    if (listening) {
      listening.onresult = listening.onerror = listening.onend = null;
      listening.stop();
    }
    listening = null;
    byId("stop").hidden = true;
  }

  const listen = () => {
    finish();
    agreed = true;
    showPanel("composer");
    composer.edited();
    const before = composer.text;
    listening = new Recogniser();
    listening.lang = navigator.language;
    // Android's continuous mode repeats every earlier phrase in each result.
    listening.continuous = !/Android/.test(navigator.userAgent);
    listening.interimResults = true;
    listening.onresult = ({ results }) => {
      const heard = Array.from(results, (result) => result[0].transcript.trim());
      composer.text = [before.trim(), ...heard].filter(Boolean).join(" ");
    };
    listening.onerror = ({ error }) => {
      if (error === "no-speech") return;
      finish();
      composer.say("The microphone did not work. You can type instead.", "problem");
    };
    listening.onend = () => {
      finish();
      if (composer.text === before) composer.say("Nothing was heard. Please try again.", "problem");
      else composer.say("Read it over, then tap Send.", "done");
    };
    composer.say("Listening. Please speak now.");
    offer("stop", () => listening?.stop());
    listening.start();
  };

  composer.beforeSend = finish;
  // What is heard next would overwrite what is being typed.
  byId("text").addEventListener("input", finish);
  offer("speak", () => (agreed ? listen() : showPanel("consent")));
  offer("agree", listen);
  offer("decline", () => showPanel("composer"));
}
