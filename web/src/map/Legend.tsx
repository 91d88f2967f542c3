/** Chooses what colours the map, and says what the colours mean. */

import { grey, paletteOf, type Shading } from "../colour/colouring";
import type { Rgb } from "../colour/paint";
import { dark } from "../colour/theme";
import { Icon } from "../shell/Icon";
import { parameter } from "../state/location";
import type { Resource } from "../state/resource";
import { useWorkspace, type Workspace } from "../state/workspace";
import { availableViews } from "../views/registry";

export const colourBy = parameter("colour");

export function colouringsOf(workspace: Workspace) {
  return availableViews(workspace).flatMap((view) => view.colourings?.(workspace) ?? []);
}

const css = (colour: Rgb) => `rgb(${colour.join(" ")})`;

export function Legend({ shading }: { shading: Resource<Shading> }) {
  const colourings = colouringsOf(useWorkspace());
  const shown = shading.value.value;
  return (
    <div class="legend">
      <label>
        <span>Colour</span>
        <select
          value={colourings.some(({ id }) => id === colourBy.value) ? colourBy.value : ""}
          onChange={({ currentTarget }) => colourBy.set(currentTarget.value)}
        >
          <option value="">Cluster</option>
          {colourings.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <Icon name="down" />
      </label>
      {shading.error.value && <p role="alert">{shading.error.value}</p>}
      {shown && <Keys shading={shown} />}
    </div>
  );
}

function Keys({ shading }: { shading: Shading }) {
  const { keys, ordered, rest } = shading;
  const palette = paletteOf(shading, dark.value);
  const swatch = (colour: Rgb) => <span class="dot" style={{ "--tone": css(colour) }} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <ul aria-label="Legend" tabIndex={0}>
      {ordered ? (
        <li class="ramp">
          <div>
            {palette.map((colour, at) => (
              <span key={at} style={{ background: css(colour) }} />
            ))}
          </div>
          <span>{keys[0]?.label}</span>
          <span>{keys.length > 2 && keys[keys.length >> 1].label}</span>
          <span>{keys.at(-1)?.label}</span>
        </li>
      ) : (
        keys.map(({ label, select, chosen }, at) => (
          <li key={at}>
            <button type="button" disabled={!select} aria-pressed={chosen?.()} onClick={select}>
              {swatch(palette[at])}
              <span class="clipped" dir="auto">
                {label}
              </span>
            </button>
          </li>
        ))
      )}
      {rest && (
        <li class="rest">
          {swatch(grey(dark.value))}
          {rest}
        </li>
      )}
    </ul>
  );
}
