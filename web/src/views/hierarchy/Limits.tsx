/** The limits of the lowest level. An empty field leaves its limit to be derived. */

import { parameter } from "../../state/location";

const LIMITS = [
  ["budget", "Prototypes", "About how many prototypes the lowest level has"],
  ["mif", "MIF", "The smallest influence field"],
  ["maf", "MAF", "The field of a new prototype"],
  ["mcs", "MCS", "The most members before a field shrinks"],
].map(([name, label, about]) => ({ name, label, about, stored: parameter(name) }));

/** The limits that are set, by their names in the API. */
export const limits = () =>
  Object.fromEntries(
    LIMITS.filter(({ stored }) => /^\d+$/.test(stored.value)).map(({ name, stored }) => [
      name,
      Number(stored.value),
    ]),
  );

interface Props {
  /** What each limit came to. */
  derived: Record<string, number | undefined>;
  through(step: () => void): void;
}

export function Limits({ derived, through }: Props) {
  return LIMITS.map(({ name, label, about, stored }) => (
    <label key={name} class="option limit" title={about}>
      <span>{label}</span>
      <input
        key={stored.value}
        type="number"
        min={1}
        step={1}
        defaultValue={stored.value}
        placeholder={String(derived[name] ?? "")}
        onChange={({ currentTarget: field }) =>
          field.reportValidity() && through(() => stored.set(field.value && `${+field.value}`))
        }
      />
    </label>
  ));
}
