/** A user's text with its matches marked. It only ever becomes text nodes. */

import type { Run } from "../data/types";

export function Marked({ runs }: { runs: Run[] }) {
  return <>{runs.map(({ text, marked }, at) => (marked ? <mark key={at}>{text}</mark> : text))}</>;
}
