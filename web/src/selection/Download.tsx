/** Taking the selection away as a file, or the view as a picture. */

import { request } from "../data/api";
import { Dialog, useAttempt } from "../shell/Dialog";
import { formatDocuments } from "../shell/format";
import { pictureOf } from "../shell/picture";
import { useWorkspace } from "../state/workspace";

const FORMATS = [
  ["xlsx", "Excel", "Your columns, with each document’s cluster and place"],
  ["csv", "CSV", "The same table as plain text"],
  ["jsonl", "JSON Lines", "One document a line, with lists intact"],
  ["parquet", "Parquet", "Compact, and keeps every type"],
  ["html", "Offline map", "One page with the map, search and reader"],
  ["png", "Image", "The view as it looks now"],
];

export function Download({ onClose }: { onClose(): void }) {
  const { atlas, source, selection, listing } = useWorkspace();
  const { attempt, busy, error } = useAttempt(onClose);

  async function download(format: string): Promise<void> {
    const file =
      format === "png"
        ? await pictureOf(document.querySelector(".view") as HTMLElement)
        : await (await request("export", { ...selection.value, format })).blob();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${atlas.name}.${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  const title = `Download ${formatDocuments(listing.value.value?.total ?? 0)}`;
  return (
    <Dialog title={source.live ? title : "Download"} error={error} onClose={onClose}>
      <ul class="formats">
        {FORMATS.filter(([format]) => source.live || format === "png").map(
          ([format, name, about]) => (
            <li key={format}>
              <button type="button" disabled={busy} onClick={() => attempt(() => download(format))}>
                <b>{name}</b>
                <code>.{format}</code>
                <span>{about}</span>
              </button>
            </li>
          ),
        )}
      </ul>
      {busy && <p role="status">Writing the file…</p>}
    </Dialog>
  );
}
