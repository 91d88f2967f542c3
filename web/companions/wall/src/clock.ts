// Keeps times current, by the server's clock, since an old tablet's is often wrong.
import { ago } from "./ago";
import { all } from "./page";

let offset = 0;

export function keepTimesCurrent(): void {
  setClock(Number(document.documentElement.dataset.now));
  setInterval(reword, 15_000);
}

export function setClock(now: number): void {
  offset = now - Date.now() / 1000;
  reword();
}

function reword(): void {
  for (const time of all("[data-at]")) {
    const words = ago(Number(time.dataset.at), Date.now() / 1000 + offset);
    if (time.textContent !== words) time.textContent = words;
  }
}
