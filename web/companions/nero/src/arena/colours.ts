export const SIDES = ["#4fe3d0", "#ff6b81"] as const;
export const FLAG = "#ffd166";
export const WALL = "#c3d2f0";

// None is the enemies' red or the flag's yellow.
const SPECIES = ["#4fe3d0", "#7aa2ff", "#c58bff", "#a5e86c", "#ffa9e0", "#5cc8ff", "#e8e6b8"];

export const speciesColour = (species: number) => SPECIES[species % SPECIES.length];
