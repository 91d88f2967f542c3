import { command, overview } from "../state";

export function TeamMenu() {
  const { team, teams, checkpoints, rules } = overview.value;

  const submitting = (act: (fields: FormData) => Promise<boolean>) => async (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    if (await act(new FormData(form))) form.reset();
  };
  const make = async (fields: FormData) => {
    const name = `${fields.get("name")}`.trim();
    const made = await command("team", { name, sensors: fields.getAll("sensor") });
    if (made) document.getElementById("new-team")?.hidePopover();
    return made;
  };
  const keep = (fields: FormData) => command("checkpoints", { label: fields.get("label") });

  return (
    <>
      <span class="caption">Saved as you go</span>
      <select
        aria-label="Team"
        value={team}
        onChange={async ({ currentTarget: menu }) => {
          if (!(await command("team", { name: menu.value }))) menu.value = team;
        }}
      >
        {teams.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button type="button" popovertarget="new-team">
        New team
      </button>
      <button type="button" popovertarget="checkpoints">
        Checkpoints
      </button>

      <form id="new-team" popover="auto" onSubmit={submitting(make)}>
        <input name="name" aria-label="Name" placeholder="Name" required maxLength={40} autofocus />
        <h2>Sensors</h2>
        <p class="caption">Fewer senses learn faster, and learn less by heart.</p>
        {rules.sensors.map((sensor) => (
          <label key={sensor}>
            <input type="checkbox" name="sensor" value={sensor} defaultChecked /> {sensor}
          </label>
        ))}
        <button type="submit" class="primary">
          Recruit
        </button>
      </form>

      <form id="checkpoints" popover="auto" onSubmit={submitting(keep)}>
        <input
          name="label"
          aria-label="Label"
          placeholder="What can they do now?"
          maxLength={100}
        />
        <button type="submit" class="primary">
          Keep a checkpoint
        </button>
        {checkpoints.map(({ number, saved, label }) => (
          <div key={number} class="checkpoint">
            <p>
              {number}. {label || "Checkpoint"}
              <span class="caption">{new Date(saved).toLocaleString()}</span>
            </p>
            <button type="button" onClick={() => command(`checkpoints/${number}`, {})}>
              Go back
            </button>
          </div>
        ))}
      </form>
    </>
  );
}
