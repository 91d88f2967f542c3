/** What a view that needs dates shows without them. */

import { Notice } from "../../shell/Notice";

export function Undated({ what }: { what: string }) {
  return (
    <Notice title={`${what} need dates`}>
      This collection has none. Build it again with <code>--date COL</code>, naming the column that
      holds them.
    </Notice>
  );
}
