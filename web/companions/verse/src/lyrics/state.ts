/** What the writer has typed, and the answers to it. */

import { signal } from "@preact/signals";
import { answer, hasWord, remembered } from "../api";

export interface Ending {
  word: string;
  sense: string | null;
  senses: { id: string; part: string; definition: string }[];
}
export interface Stressed {
  word: string;
  stresses: string;
  guessed: boolean;
}
interface Pair {
  words: string[];
  lines: string[];
  relations: string[];
  rhyme: number;
  guessed: boolean;
}

export const TOOLS = ["Make them rhyme", "Find words", "Related words", "Alliterate"];
export const tool = remembered("tool", TOOLS[0]);

/** A text, and the sense that the writer chose for its last word, which lasts while that does. */
function meant(name: string, first: string) {
  const text = remembered(name, first);
  const sense = signal("");
  let last = "";
  text.subscribe((typed) => {
    const word = typed.match(/[\p{L}\p{N}]+/gu)?.at(-1) ?? "";
    if (word !== last) sense.value = "";
    last = word;
  });
  return { text, sense };
}

export const lines = [
  meant("first", "As the winter air became more cold"),
  meant("second", "my heart grew warm and satisfied"),
].map((line) => ({
  ...line,
  scansion: answer<{ words: Stressed[]; syllables: number; metre: string | null }>("scan", () =>
    hasWord(line.text.value) ? { line: line.text.value } : null,
  ),
}));

export const depths = { rhyme: signal("2"), related: signal("1"), alliterate: signal("2") };

export const rhymed = answer<{ endings: Ending[]; pairs: Pair[] }>("rhyme", () => {
  const [first, second] = lines.map((line) => line.text.value);
  const [one, two] = lines.map((line) => line.sense.value);
  const wanted = tool.value === TOOLS[0] && hasWord(first) && hasWord(second);
  return wanted ? { first, second, one, two, depth: depths.rhyme.value } : null;
});

export const tests = {
  rhyme: remembered("rhyme", "night"),
  near: remembered("near", ""),
  alliterate: remembered("alliterate", ""),
  sounds_like: remembered("sounds_like", ""),
  scans_like: remembered("scans_like", ""),
};
export const topic = remembered("topic", "");
export const lists = answer<string[]>("topics", () => ({}));
export const topics = () => topic.value.split(",").flatMap((name) => name.trim() || []);

export const found = answer<Stressed[]>("words", () => {
  const given = Object.entries(tests).flatMap(([name, { value }]) =>
    value.trim() ? [[name, value]] : [],
  );
  const wanted = tool.value === TOOLS[1] && given.length + topics().length > 0;
  return wanted ? { ...Object.fromEntries(given), topic: topics() } : null;
});

export const word = meant("word", "fish");
export const related = answer<{ ending: Ending; words: { word: string; relation: string }[] }>(
  "related",
  () =>
    tool.value === TOOLS[2] && hasWord(word.text.value)
      ? { word: word.text.value, sense: word.sense.value, depth: depths.related.value }
      : null,
);

export const versions = lines.map(({ text }) =>
  answer<{ line: string; swaps: string[][] }[]>("alliterate", () =>
    tool.value === TOOLS[3] && hasWord(text.value)
      ? { line: text.value, depth: depths.alliterate.value }
      : null,
  ),
);
