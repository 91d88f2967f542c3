import { ask } from "../api";
import { change, command, lesson, overview, report, TICKS_A_SECOND } from "../state";

const REWARDS = [
  ["approach_enemy", "Approach enemy", "flee"],
  ["hit_target", "Hit target", "spare it"],
  ["avoid_fire", "Avoid fire", "draw fire"],
  ["stick_together", "Stick together", "spread out"],
  ["stand_ground", "Stand ground", "keep moving"],
  ["approach_flag", "Approach flag", "shun it"],
  ["guard_base", "Guard base", "leave it"],
];

export function Orders() {
  const { rewards, lifetime, keep_distance, enemies, flags } = lesson.value;
  const { curricula, rules } = overview.value;
  const lacking: Record<string, string | false> = {
    approach_enemy: !enemies.length && "needs an enemy",
    hit_target: !enemies.length && "needs an enemy",
    avoid_fire: enemies.every(({ kind }) => kind === "dummy") && "needs a turret",
    approach_flag: !flags.length && "needs a flag",
  };
  return (
    <aside class="panel orders">
      <h2>Rewards</h2>
      {REWARDS.map(([key, name, opposite]) => (
        <Slider
          key={key}
          name={name}
          note={(rewards[key] !== 0 && lacking[key]) || (rewards[key] < 0 ? opposite : "")}
          range={[-100, 100, 5]}
          value={rewards[key]}
          shown={`${rewards[key] > 0 ? "+" : ""}${rewards[key]}`}
          set={(value) => change({ rewards: { ...lesson.value.rewards, [key]: value } })}
        />
      ))}
      <h2>Drill</h2>
      <Slider
        name="Distance to keep"
        range={[0, rules.firingRange, 10]}
        value={keep_distance}
        shown={`${keep_distance}`}
        set={(value) => change({ keep_distance: value })}
      />
      <Slider
        name="Lifetime"
        range={[50, Math.max(1500, lifetime), 50]}
        value={lifetime}
        shown={`${(lifetime / TICKS_A_SECOND).toFixed(1)} s`}
        set={(value) => change({ lifetime: value })}
      />
      <select
        aria-label="Load a lesson"
        onChange={async ({ currentTarget: menu }) => {
          const [course, place] = menu.value.split(" ");
          const { name, ticks: _ticks, ...chosen } = curricula[course].lessons[+place];
          menu.value = "";
          // The lesson replaces whatever the player has built.
          if (await command("checkpoints", { label: `Before: ${name}` })) lesson.value = chosen;
        }}
      >
        <option value="" hidden>
          Load a lesson…
        </option>
        {Object.entries(curricula).map(([course, { lessons }]) => (
          <optgroup key={course} label={course}>
            {lessons.map(({ name }, place) => (
              <option key={name} value={`${course} ${place}`}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <button type="button" onClick={() => ask("respawn", {}).catch(report)}>
        Recall all to base
      </button>
    </aside>
  );
}

interface SliderProps {
  name: string;
  note?: string;
  range: [least: number, most: number, step: number];
  value: number;
  shown: string;
  set: (value: number) => void;
}

export function Slider({ name, note, range: [min, max, step], value, shown, set }: SliderProps) {
  const share = (at: number) => `${(100 * (at - min)) / (max - min)}%`;
  const zero = Math.max(min, 0);
  const style = { "--from": share(Math.min(value, zero)), "--to": share(Math.max(value, zero)) };
  return (
    <label class="slider" data-sign={Math.sign(value)} style={style}>
      <span>{name}</span>
      <em>{note}</em>
      <b>{shown}</b>
      <input
        type="range"
        aria-label={name}
        {...{ min, max, step, value }}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
        onDblClick={() => min < 0 && set(0)}
      />
    </label>
  );
}
