import { useEffect } from "preact/hooks";
import { BattleView } from "../battle/BattleView";
import { paused, problem, view } from "../state";
import { openGuideIfNew } from "../training/Guide";
import { TrainingView } from "../training/TrainingView";
import { Choices } from "./Choices";
import { TeamMenu } from "./TeamMenu";

export function App() {
  useEffect(() => {
    openGuideIfNew();
    addEventListener("keydown", (event) => {
      const busy = (event.target as Element).closest("button, select, input:not([type=range])");
      if (event.key !== " " || busy || view.value !== "train") return;
      event.preventDefault();
      paused.value = !paused.value;
    });
  }, []);
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" /> NERO
        </h1>
        <Choices
          name="View"
          options={[
            ["train", "Train"],
            ["battle", "Battle"],
          ]}
          chosen={view}
        />
        <span class="spacer" />
        <TeamMenu />
      </header>
      <TrainingView hidden={view.value !== "train"} />
      {view.value === "battle" && <BattleView />}
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
          <button type="button" class="link" onClick={() => (problem.value = null)}>
            Dismiss
          </button>
        </p>
      )}
    </>
  );
}
