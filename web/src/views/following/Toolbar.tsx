/** The strip of settings above a view, and what the settings have in common. */

import type { ComponentChildren } from "preact";
import type { Atlas } from "../../data/atlas";
import { Icon } from "../../shell/Icon";
import type { parameter } from "../../state/location";
import "./toolbar.css";

export type Option = [value: string, label: string];

export function Toolbar({ children }: { children: ComponentChildren }) {
  return <div class="toolbar">{children}</div>;
}

interface SettingProps {
  label: string;
  of: ReturnType<typeof parameter>;
  /** The first is the default, and its value is "". */
  options: Option[];
}

export function Setting({ label, of, options }: SettingProps) {
  if (options.length < 2) return null;
  return (
    <label class="setting">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.some(([value]) => value === of.value) ? of.value : ""}
        onChange={({ currentTarget }) => of.set(currentTarget.value)}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <Icon name="down" />
    </label>
  );
}

export const dateColumn = ({ facts }: Atlas) => (facts.columns as { date: string | null }).date;

export const numberColumns = ({ facets }: Atlas) =>
  facets.filter(({ kind, column }) => kind === "number" && column).map(({ column }) => column);
