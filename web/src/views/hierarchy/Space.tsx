/** Clusters or documents as spheres over a floor. Drag or use the arrow keys to orbit. */

import { max, range } from "d3-array";
import { useRef, useState } from "preact/hooks";
import { toneStyle } from "../../colour/paint";
import { formatDocuments } from "../../shell/format";
import { IconButton } from "../../shell/Icon";
import { useWorkspace } from "../../state/workspace";
import { useSize } from "../structure/Parts";
import { clear, moved, type Place, project, START } from "./orbit";

export interface Body {
  id: number | null;
  document: string | null;
  name: string;
  detail: string;
  size: number;
  place: Place;
  cluster: number;
}

const FLOOR = -1.1;
const KEYS: Record<string, [right: number, down: number, nearer?: number]> = {
  ArrowLeft: [-0.12, 0],
  ArrowRight: [0.12, 0],
  ArrowUp: [0, -0.12],
  ArrowDown: [0, 0.12],
  "+": [0, 0, 1.25],
  "-": [0, 0, 0.8],
};

export function Space({ bodies, onEnter }: { bodies: Body[]; onEnter(body: Body): void }) {
  const { tones, openId } = useWorkspace();
  const { ref, width, height } = useSize<HTMLDivElement>();
  const [orbit, setOrbit] = useState(START);
  const [pointed, point] = useState<Body | null>(null);
  const drag = useRef({ x: 0, y: 0, far: 0, held: false }).current;
  const move = (...by: (typeof KEYS)[string]) => setOrbit((now) => moved(now, ...by));
  const at = (place: Place) => project(place, orbit, width, height);
  const line = (from: Place, to: Place) => `M${at(from).x} ${at(from).y}L${at(to).x} ${at(to).y}`;

  const largest = max(bodies, ({ size }) => size) ?? 1;
  const fullest = bodies[0].document === null ? Math.min(width, height) / 15 : 7;
  const spots = bodies.map((body) => {
    const spot = at(body.place);
    const radius = Math.max(fullest * Math.cbrt(body.size / largest), 5) * spot.scale;
    const label =
      body.size > largest / 4 ? body.name.split(", ", 2).join(", ") : body.name.split(", ")[0];
    return { ...spot, body, radius, label };
  });
  const labelled = clear(
    spots.map((it) => ({ ...it, y: it.y + it.radius, width: 7 * it.label.length })),
  );
  const depths = spots.toSorted((a, b) => a.scale - b.scale);
  const shown = bodies.find((body) => body === pointed);

  return (
    <div
      class="space"
      ref={ref}
      role="application"
      aria-label="Clusters in three dimensions. Arrow keys orbit."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      onKeyDown={(event) => {
        if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        move(...KEYS[event.key]);
      }}
      onWheel={(event) => {
        event.preventDefault();
        move(0, 0, Math.exp(-event.deltaY / 600));
      }}
      onPointerDown={({ clientX: x, clientY: y }) =>
        Object.assign(drag, { x, y, far: 0, held: true })
      }
      onPointerMove={({ clientX: x, clientY: y, buttons, currentTarget, pointerId }) => {
        drag.held &&= buttons === 1;
        if (!drag.held) return;
        move((x - drag.x) / 160, (y - drag.y) / 160);
        Object.assign(drag, { x, y, far: drag.far + Math.hypot(x - drag.x, y - drag.y) });
        // From here on it is a drag, and its end is no click on a sphere.
        if (drag.far > 5) currentTarget.setPointerCapture(pointerId);
      }}
    >
      <svg width={width} height={height} aria-hidden="true">
        <path
          class="floor"
          d={range(-1, 1.01, 0.25)
            .map(
              (it) => line([it, FLOOR, -1], [it, FLOOR, 1]) + line([-1, FLOOR, it], [1, FLOOR, it]),
            )
            .join("")}
        />
        {spots.map(({ body, radius }) => {
          const foot: Place = [body.place[0], FLOOR, body.place[2]];
          const { x, y } = at(foot);
          const flat = Math.abs(Math.sin(orbit.tilt));
          return (
            <g key={body.id ?? body.document} style={toneStyle(tones.get(body.cluster))}>
              <ellipse cx={x} cy={y} rx={0.8 * radius} ry={0.8 * radius * flat} />
              <path class={body === shown ? "stem lit" : "stem"} d={line(body.place, foot)} />
            </g>
          );
        })}
      </svg>
      {spots.map((spot) => {
        const { body, x, y, radius, scale } = spot;
        return (
          <button
            type="button"
            class="sphere"
            key={body.id ?? body.document}
            aria-label={
              body.document === null ? `${body.name}: ${formatDocuments(body.size)}` : body.detail
            }
            aria-current={body.document !== null && body.document === openId.value}
            style={{
              ...toneStyle(tones.get(body.cluster)),
              "--haze": `${Math.max(0, Math.min(140 * (1.08 - scale), 45))}%`,
              left: `${x - radius}px`,
              top: `${y - radius}px`,
              width: `${2 * radius}px`,
              height: `${2 * radius}px`,
              zIndex: depths.indexOf(spot),
            }}
            onClick={() => onEnter(body)}
            onPointerEnter={() => point(body)}
            onPointerLeave={() => point(null)}
            onFocus={() => point(body)}
            onBlur={() => point(null)}
          />
        );
      })}
      {spots.map(
        ({ body, x, y, radius, label }, place) =>
          labelled[place] && (
            <bdi
              class="tag"
              key={`tag ${body.id ?? body.document}`}
              style={{ left: `${x}px`, top: `${y + radius}px` }}
            >
              {label}
            </bdi>
          ),
      )}
      {shown && (
        <div class="about">
          <b dir="auto">{shown.document === null ? formatDocuments(shown.size) : shown.name}</b>
          <p dir="auto">{shown.detail}</p>
        </div>
      )}
      <div class="controls">
        <IconButton icon="plus" label="Zoom in" onClick={() => move(...KEYS["+"])} />
        <IconButton icon="minus" label="Zoom out" onClick={() => move(...KEYS["-"])} />
        <IconButton icon="frame" label="Reset the view" onClick={() => setOrbit(START)} />
      </div>
    </div>
  );
}
