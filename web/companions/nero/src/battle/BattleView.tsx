import { signal, useSignal } from "@preact/signals";
import { ask } from "../api";
import { Choices } from "../shell/Choices";
import { overview, problem, report } from "../state";
import { Slider } from "../training/Orders";
import type { Battle } from "../types";
import { Replay, SIDE_NAMES } from "./Replay";
import "./battle.css";

type Squad = Record<string, number>;

const mode = signal("elimination");
const seed = signal(1);
const chosen = signal<Squad[] | null>(null);

export function BattleView() {
  const { team, teams, rules } = overview.value;
  const battle = useSignal<Battle | null>(null);
  const waiting = useSignal(false);
  const squads = chosen.value ?? [
    { [team]: rules.teamSize },
    { [rules.untrained]: rules.teamSize },
  ];

  async function fight(event: Event) {
    event.preventDefault();
    const [first, second] = squads.map((squad) =>
      Object.entries(squad)
        .filter(([, count]) => count)
        .map(([name, count]) => `${name}:${count}`)
        .join(),
    );
    waiting.value = true;
    problem.value = null;
    await ask<Battle>("battle", { first, second, mode: mode.value, seed: seed.value }).then(
      (fought) => (battle.value = fought),
      report,
    );
    waiting.value = false;
  }

  return (
    <main class="battle">
      <form class="panel" onSubmit={fight}>
        {squads.map((squad, side) => (
          <fieldset
            key={SIDE_NAMES[side]}
            class={`squad side-${side}`}
            aria-label={SIDE_NAMES[side]}
          >
            <h2>
              {SIDE_NAMES[side]} squad <span>{size(squad)} robots</span>
            </h2>
            {[...teams, rules.untrained].map((name) => (
              <Slider
                key={name}
                name={name}
                range={[0, rules.teamSize, 1]}
                value={squad[name] ?? 0}
                shown={`${squad[name] ?? 0}`}
                set={(count) => {
                  chosen.value = squads.with(side, enlist(squad, name, count, rules.teamSize));
                }}
              />
            ))}
          </fieldset>
        ))}
        <h2>Rules</h2>
        <Choices
          name="Mode"
          options={[
            ["elimination", "Elimination"],
            ["capture", "Capture base"],
          ]}
          chosen={mode}
        />
        <label class="seed">
          Seed
          <input
            type="number"
            required
            min={0}
            max={1e9}
            value={seed.value}
            onChange={(event) => (seed.value = event.currentTarget.valueAsNumber || 0)}
          />
        </label>
        <button type="submit" class="primary" disabled={waiting.value || !squads.every(size)}>
          Fight
        </button>
      </form>
      <Replay battle={battle.value} />
    </main>
  );
}

const size = (squad: Squad) => Object.values(squad).reduce((sum, count) => sum + count, 0);

/** Set one team's count. The others make room if the squad is full. */
function enlist(squad: Squad, name: string, count: number, most: number): Squad {
  const next = { ...squad, [name]: count };
  for (const other of Object.keys(next)) {
    if (other !== name) next[other] = Math.max(next[other] - Math.max(size(next) - most, 0), 0);
  }
  return next;
}
