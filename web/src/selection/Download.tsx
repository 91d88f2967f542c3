/** Taking the selection away as a file, or the view as a picture. */

import { request } from "../data/api";
import { Dialog, useAttempt } from "../shell/Dialog";
import { formatDocuments } from "../shell/format";
import { pictureOf } from "../shell/picture";
import { useWorkspace } from "../state/workspace";
import type { Format } from "../views/plugin";
import { tabs } from "../views/registry";

const EXPORTS = [
  ["xlsx", "Excel", "Your columns, with each document’s cluster and place"],
  ["csv", "CSV", "The same table as plain text"],
  ["jsonl", "JSON Lines", "One document a line, with lists intact"],
  ["parquet", "Parquet", "Compact, and keeps every type"],
  ["html", "Offline map", "One page with the map, filters, search and reader"],
];

const IMAGE: Format = {
  extension: "png",
  name: "Image",
  about: "The view as it looks now",
  make: () => pictureOf(document.querySelector(".view") as HTMLElement),
};

export function Download({ onClose }: { onClose(): void }) {
  const workspace = useWorkspace();
  const { atlas, source, selection, listing } = workspace;
  const { attempt, busy, error } = useAttempt(onClose);
  const exports = EXPORTS.map(
    ([extension, name, about]): Format => ({
      extension,
      name,
      about,
      make: async () => (await request("export", { ...selection.value, format: extension })).blob(),
    }),
  );
  const own = tabs(workspace).open.downloads?.(workspace) ?? [];
  const formats = source.live ? [...own, ...exports, IMAGE] : [IMAGE];
  const download = async ({ make, suffix = "", extension }: Format) =>
    saveAs(await make(), `${atlas.name}${suffix}.${extension}`);

  const title = `Download ${formatDocuments(listing.value.value?.total ?? 0)}`;
  return (
    <Dialog title={source.live && !own.length ? title : "Download"} error={error} onClose={onClose}>
      <ul class="formats">
        {formats.map((format) => (
          <li key={format.name}>
            <button type="button" disabled={busy} onClick={() => attempt(() => download(format))}>
              <b>{format.name}</b>
              <code>.{format.extension}</code>
              <span>{format.about}</span>
            </button>
          </li>
        ))}
      </ul>
      {busy && <p role="status">Writing the file…</p>}
    </Dialog>
  );
}

function saveAs(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
