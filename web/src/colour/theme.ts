/** Light or dark: the system's choice, until the user makes one. */

import { computed, effect, signal } from "@preact/signals";

const KEY = "textscape-theme";
const media = matchMedia("(prefers-color-scheme: dark)");
const system = signal(media.matches);
const chosen = signal(withStorage((storage) => storage.getItem(KEY)));

export const dark = computed(() => (chosen.value ? chosen.value === "dark" : system.value));

media.addEventListener("change", () => {
  system.value = media.matches;
});
effect(() => {
  document.documentElement.style.colorScheme = dark.value ? "dark" : "light";
});

export function toggleTheme(): void {
  const theme = dark.value ? "light" : "dark";
  chosen.value = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}

/** A browser that blocks cookies throws on any use of storage. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
