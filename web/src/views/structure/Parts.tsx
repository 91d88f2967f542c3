/** What the views of structure share: a menu of options, a word, and a measured element. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../shell/Icon";
import { EVERYTHING } from "../../state/address";
import { go, parameter } from "../../state/location";
import "./structure.css";

/** A parameter of the address that is one of a few values. The first is the default. */
export function choice(name: string, label: string, labels: [value: string, label: string][]) {
  const stored = parameter(name);
  const [[usual]] = labels;
  return {
    label,
    labels,
    get value(): string {
      return labels.some(([value]) => value === stored.value) ? stored.value : usual;
    },
    set: (value: string) => stored.set(value === usual ? "" : value),
  };
}

interface MenuProps {
  of: ReturnType<typeof choice>;
  through?(step: () => void): void;
}

export function Menu({ of, through = (step) => step() }: MenuProps) {
  return (
    <label class="option">
      <span>{of.label}</span>
      <select
        value={of.value}
        onChange={({ currentTarget: { value } }) => through(() => of.set(value))}
      >
        {of.labels
          .toSorted(([a], [b]) => Number(a) - Number(b) || 0)
          .map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
      </select>
      <Icon name="down" />
    </label>
  );
}

/** A word that searches the whole collection for itself. */
export function Word({ word, children }: { word: string; children?: ComponentChildren }) {
  return (
    <button
      type="button"
      class="word"
      title={`Search for ${word}`}
      onClick={() => go({ ...EVERYTHING, q: word, doc: null })}
    >
      <bdi class="clipped">{word}</bdi>
      {children}
    </button>
  );
}

export function useSize<T extends Element>() {
  const ref = useRef<T>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return { ref, width: size.width, height: size.height };
}
