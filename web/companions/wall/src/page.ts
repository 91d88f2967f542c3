// Reaching the page's elements and its server, in ways that old browsers have.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function all<Kind extends HTMLElement = HTMLElement>(selector: string): Kind[] {
  return Array.from(document.querySelectorAll<Kind>(selector));
}

/** Shows a button that needs the script, and makes it work. */
export function offer(id: string, action: () => void): void {
  byId(id).hidden = false;
  byId(id).onclick = action;
}

/** Shows one of the composer's panels in place of the others. */
export function showPanel(id: "composer" | "camera" | "consent"): void {
  for (const panel of ["composer", "camera", "consent"]) byId(panel).hidden = panel !== id;
  byId(id).querySelector<HTMLElement>("h2, #send")?.focus();
}

/** Posts a body, or else gets. The status is 0 if no answer came. Aborting calls nothing. */
export function request<Reply>(
  path: string,
  body: FormData | null,
  seconds: number,
  done: (status: number, reply: Reply | null) => void,
): XMLHttpRequest {
  const call = new XMLHttpRequest();
  call.open(body ? "POST" : "GET", path);
  call.setRequestHeader("Accept", "application/json");
  call.responseType = "json";
  call.timeout = seconds * 1000;
  call.onload = call.onerror = call.ontimeout = () => done(call.status, call.response);
  call.send(body);
  return call;
}
