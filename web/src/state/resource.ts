/** A value that is fetched again whenever the signals that it reads change. */

import { batch, effect, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

export type Resource<T> = ReturnType<typeof resource<T>>;

/**
 * The last value stays until the next arrives, so nothing flickers, and a late answer never
 * replaces a newer one. `load` must read its signals before it first awaits.
 */
export function resource<T>(load: (abort: AbortSignal) => Promise<T> | null) {
  const value = signal<T | null>(null);
  const error = signal<string | null>(null);
  const loading = signal(false);
  const attempt = signal(0);

  const dispose = effect(() => {
    attempt.value;
    const controller = new AbortController();
    const settle = (result: T | null, message: string | null) => {
      if (controller.signal.aborted) return;
      batch(() => {
        value.value = result;
        error.value = message;
        loading.value = false;
      });
    };
    const request = load(controller.signal);
    if (request) {
      loading.value = true;
      request.then(
        (result) => settle(result, null),
        (reason: Error) => settle(null, reason.message),
      );
    } else settle(null, null);
    return () => controller.abort();
  });

  return { value, error, loading, dispose, retry: () => attempt.value++ };
}

/** A resource that lasts as long as a component. It follows signals, not props. */
export function useResource<T>(load: (abort: AbortSignal) => Promise<T> | null): Resource<T> {
  const made = useMemo(() => resource(load), []);
  useEffect(() => made.dispose, []);
  return made;
}
