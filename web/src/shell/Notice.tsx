/** What stands in for a view that is empty, loading or broken. */

import type { ComponentChildren } from "preact";
import type { Resource } from "../state/resource";
import "./notice.css";

interface Props {
  title: string;
  children?: ComponentChildren;
  busy?: boolean;
  action?: { label: string; run(): void };
}

export function Notice({ title, children, busy = false, action }: Props) {
  return (
    <div class={busy ? "notice busy" : "notice"} role="status">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <path d="M3 18C2 9 9 2 17 2s14 6 13 14-5 14-14 14C9 30 4 25 3 18z" />
        <path d="M9 17C8 11 12 6 18 6s9 4 8 9-4 9-9 9c-4 0-7-3-8-7z" />
        <path d="M14 14c0-2 2-4 5-4 2 0 4 2 3 4 0 3-2 4-4 4s-4-1-4-4z" />
      </svg>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}

interface LoadedProps<T> {
  resource: Resource<T>;
  /** As the subject of a sentence: "The topics". */
  what: string;
  children(value: T): ComponentChildren;
}

/** A resource's value, or a notice that it is on its way or has failed. */
export function Loaded<T>({ resource, what, children }: LoadedProps<T>) {
  const { value, error, retry } = resource;
  if (value.value !== null) return <>{children(value.value)}</>;
  if (!error.value) return <Notice title="Working on it" busy />;
  return (
    <Notice title={`${what} did not load`} action={{ label: "Try again", run: retry }}>
      {error.value}
    </Notice>
  );
}
