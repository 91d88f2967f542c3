/** Which branches of a dendrogram show, and on which lines. */

export interface Branch {
  id: number;
  name: string;
  size: number;
  height: number;
  children: number[];
  document: string | null;
}

export interface Line {
  branch: Branch;
  /** How many documents lie before the branch's own. */
  before: number;
}

// A branch of so few documents opens all the way. A larger one opens to a few parts.
const SMALL = 12;

/** An open branch's line lies between its two children's, which leaves room for its name. */
export function linesOf(branches: Branch[], open: Set<number>): Line[] {
  const lines: Line[] = [];
  function walk(branch: Branch, before: number): void {
    const [left, right] = open.has(branch.id) ? branch.children.map((id) => branches[id]) : [];
    if (left) walk(left, before);
    lines.push({ branch, before });
    if (right) walk(right, before + left.size);
  }
  walk(branches[branches.length - 1], 0);
  return lines;
}

/** The branches to open so that one shows in so many parts. The latest merges open first. */
export function opening(branches: Branch[], id: number, parts: number): number[] {
  const [opened, closed] = [[] as number[], [id]];
  while (closed.length < parts || branches[id].size <= SMALL) {
    const latest = branches[closed.sort((a, b) => a - b).pop() as number];
    if (!latest.children.length) break;
    opened.push(latest.id);
    closed.push(...latest.children);
  }
  return opened;
}

/** Every branch above a given one. A parent's id is always larger than its child's. */
export function above(branches: Branch[], id: number): number[] {
  const path = [id];
  for (const branch of branches.slice(id)) {
    if (branch.children.includes(path[path.length - 1])) path.push(branch.id);
  }
  return path.slice(1);
}

export const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
