/** What the reasons route answers with. */

import type { Preview } from "../../data/types";

export interface Stray {
  id: string;
  holds: string[];
  cluster: number;
  cluster_name: string;
  because: string[];
  near_group: number;
  near_cluster: number;
}

export interface Reasons {
  documents: number;
  similarity: number;
  chance: number;
  words: string[];
  shares: number[];
  inside: number[];
  outside: number[];
  fragile: string[];
  warning: string | null;
  related: [string, string][];
  cluster: number | null;
  cluster_name: string | null;
  elsewhere: Stray[];
}

export interface Explanation {
  reasons: Reasons;
  pair: Preview[];
  strays: Preview[];
}
