/** Some entries of a long list. Far from sight they give way to a blank of the same height. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Preview } from "../data/types";
import { Entry } from "./Entry";

export const STRETCH = 30;

/** With `pinned` it stays, so that the focus can come back to it. */
export function Stretch({ previews, pinned }: { previews: Preview[]; pinned: boolean }) {
  const list = useRef<HTMLOListElement>(null);
  const [blank, setBlank] = useState<number | null>(null);

  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => {
        const { isIntersecting, boundingClientRect } = changes[changes.length - 1];
        // A list that is hidden has no height to keep.
        setBlank((before) => (isIntersecting ? null : boundingClientRect.height || before));
      },
      { root: list.current?.parentElement, rootMargin: "200%" },
    );
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  const shown = pinned || blank === null;
  return (
    <ol ref={list} style={{ height: shown ? "auto" : `${blank}px` }}>
      {shown && previews.map((preview) => <Entry key={preview.id} preview={preview} />)}
    </ol>
  );
}
