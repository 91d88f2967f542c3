export type Point = [x: number, y: number];
export type Wall = [x1: number, y1: number, x2: number, y2: number];
export type EnemyKind = "dummy" | "turret" | "rover";
export type Body = [
  x: number,
  y: number,
  heading: number,
  health: number,
  reloading: number,
  shot: number,
];

export interface Lesson {
  rewards: Record<string, number>;
  keep_distance: number;
  lifetime: number;
  spawn: Point;
  walls: Wall[];
  flags: Point[];
  enemies: { kind: EnemyKind; at: Point }[];
}

export interface Rules {
  width: number;
  height: number;
  radius: number;
  baseRadius: number;
  firingRange: number;
  hitPoints: number;
  reload: number;
  teamSize: number;
  rayAngles: number[];
  rayRange: number;
  sensors: string[];
  inputs: string[];
  outputs: string[];
  untrained: string;
}

export interface Overview {
  team: string;
  teams: string[];
  sensors: string[];
  lesson: Lesson;
  checkpoints: { number: number; saved: string; label: string }[];
  curricula: Record<string, { lessons: (Lesson & { name: string; ticks: number })[] }>;
  rules: Rules;
}

export interface Sample {
  tick: number;
  best: number;
  mean: number;
  species: Record<string, number>;
}

export interface Brain {
  robot: number;
  birth: number;
  lives: number;
  mark: number | null;
  links: [source: number, target: number, depth: number, weight: number][];
  values: number[];
}

export interface Frame {
  team: string;
  tick: number;
  children: number;
  bodies: Body[];
  species: number[];
  fittest: number;
  history: Sample[] | null;
  brain: Brain | null;
}

export interface Battle {
  mode: string;
  winner: number | null;
  reason: "elimination" | "capture" | "time";
  ticks: number;
  survivors: [number, number];
  sizes: [number, number];
  frames: { bodies: Body[]; captured: [number, number] }[];
  ticksAFrame: number;
  walls: Wall[];
  bases: [Point, Point];
}
