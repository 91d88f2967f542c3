/** A question that needs an answer before anything else. */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./Icon";
import "./dialog.css";

interface Props {
  title: string;
  error?: string | null;
  children: ComponentChildren;
  onClose(): void;
}

export function Dialog({ title, error, children, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector("input")?.select();
    // Closing it, and not only removing it, hands the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children}
      {error && <p role="alert">{error}</p>}
      <IconButton icon="close" label="Cancel" onClick={onClose} />
    </dialog>
  );
}

/** Runs a task, and then calls `onDone` or keeps the task's error to show. */
export function useAttempt(onDone: () => void) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  function attempt(task: () => Promise<unknown>): void {
    setBusy(true);
    setError(null);
    task()
      .then(onDone, (reason: Error) => setError(reason.message))
      .finally(() => setBusy(false));
  }
  return { attempt, busy, error };
}

interface NameProps extends Omit<Props, "error"> {
  action: string;
  initial?: string;
  run(name: string): Promise<unknown>;
}

/** Asks for a name. What was typed stays until it has been stored. */
export function NameDialog({ title, action, initial = "", run, children, onClose }: NameProps) {
  const { attempt, busy, error } = useAttempt(onClose);
  const input = useRef<HTMLInputElement>(null);
  return (
    <Dialog title={title} error={error} onClose={onClose}>
      <p>{children}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => run(input.current?.value ?? ""));
        }}
      >
        <input
          ref={input}
          class="field"
          type="text"
          aria-label="Name"
          placeholder="Name"
          dir="auto"
          defaultValue={initial}
        />
        <button type="submit" class="primary" disabled={busy}>
          {action}
        </button>
      </form>
    </Dialog>
  );
}
