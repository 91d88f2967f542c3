/** The page's line icons, on a 16-pixel grid. */

const PATHS = {
  search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10zM10.7 10.7 14 14",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  widen: "M9.5 2.5h4v4M13.5 2.5 9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2",
  narrow: "M13.3 6.7h-4v-4M13.5 2.5 9.3 6.7M2.7 9.3h4v4M2.5 13.5l4.2-4.2",
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  down: "M4 6.5l4 4 4-4",
  lasso:
    "M4.6 10.6C3 9.8 2 8.6 2 7.1 2 4.7 4.7 2.8 8 2.8s6 1.9 6 4.3-2.7 4.3-6 4.3H6.5M5.3 12.6a1.3 1.3 0 1 0 0-2.6 1.3 1.3 0 0 0 0 2.6zM5.3 12.6c0 1-.5 1.7-1.5 1.9",
  bookmark: "M4 2.5h8v11l-4-3-4 3z",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  question: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM6.3 6.5A1.7 1.7 0 1 1 8 8.2v.6M8 11v.1",
  pencil: "M2.5 13.5l.7-3 7.6-7.6 2.3 2.3-7.6 7.6z",
  bin: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  moon: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  sun: "M8 10.7a2.7 2.7 0 1 0 0-5.4 2.7 2.7 0 0 0 0 5.4zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
};

type Name = keyof typeof PATHS;

export function Icon({ name }: { name: Name }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: Name;
  label: string;
  disabled?: boolean;
  "aria-pressed"?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, ...button }: ButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

export function LabelledButton({ icon, label, ...button }: ButtonProps) {
  return (
    <button type="button" class="labelled" {...button}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
