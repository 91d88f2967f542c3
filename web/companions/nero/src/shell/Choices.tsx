import type { Signal } from "@preact/signals";

interface Props<Value> {
  name: string;
  options: [value: Value, label: string, hint?: string][];
  chosen: Signal<Value>;
}

/** A row of buttons, of which one is pressed. */
export function Choices<Value>({ name, options, chosen }: Props<Value>) {
  return (
    <fieldset class="choices" aria-label={name}>
      {options.map(([value, label, hint]) => (
        <button
          key={label}
          type="button"
          title={hint}
          aria-pressed={chosen.value === value}
          onClick={() => (chosen.value = value)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}
