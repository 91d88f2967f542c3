import type { Colouring } from "../../colour/colouring";
import { getJson, request } from "../../data/api";
import type { Workspace } from "../../state/workspace";
import type { Format, View } from "../plugin";
import { Labelling } from "./Labelling";
import { hasLabels, isShown, revision, toggleShown } from "./state";

const byPrediction: Colouring = {
  id: "prediction",
  name: "Prediction",
  async load(signal) {
    revision.value;
    const [classes, response] = await Promise.all([
      getJson<string[]>("labels/classes", {}, signal),
      request("labels/predicted", {}, { signal }),
    ]);
    const shades = new Uint8Array(await response.arrayBuffer());
    const keys = classes.map((label) => ({
      label,
      chosen: () => isShown(label),
      select: () => toggleShown(label),
    }));
    const rest = classes.length ? "No prediction" : "No classes yet: make some under Label";
    return { shades, keys, rest: shades.includes(255) ? rest : undefined };
  },
};

const predictions = ({ selection }: Workspace): Format => ({
  extension: "csv",
  name: "Predictions",
  about: "Your columns, with the class that you gave and the predicted one",
  suffix: "-predictions",
  make: async () => (await request("export", { ...selection.value, format: "csv" })).blob(),
});

export const view: View = {
  name: "Label",
  order: 60,
  Component: Labelling,
  downloads: (workspace) => (hasLabels.value ? [predictions(workspace)] : []),
  colourings: () => [byPrediction],
};
