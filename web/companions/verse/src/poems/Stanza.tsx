import { Ended } from "../parts";

export interface Line {
  text: string;
  author: string | null;
  date: string | null;
  rhyme: number;
}

const TONES = 7;
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** Lines that rhyme share a colour, and each credits its writer. */
export function Stanza({ lines }: { lines: Line[] }) {
  return (
    <div class="stanza">
      {lines.map(({ text, author, date, rhyme }) => (
        <p key={text} class={`tone-${rhyme % TONES}`}>
          <span class="verse">
            <Ended line={text} />
          </span>
          <cite>{[author, date && day.format(new Date(date))].filter(Boolean).join(" · ")}</cite>
        </p>
      ))}
    </div>
  );
}
