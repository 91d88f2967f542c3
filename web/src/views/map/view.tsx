import { columnColourings } from "../../colour/colouring";
import { MapView } from "../../map/MapView";
import type { View } from "../plugin";

export const view: View = {
  name: "Map",
  order: 0,
  Component: MapView,
  offline: true,
  colourings: columnColourings,
};
