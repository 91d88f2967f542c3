let queue: Promise<unknown> = Promise.resolve();

/** Requests go one at a time, so the game sees them in the order that they were made. */
export function ask<Answer>(path: string, body?: object): Promise<Answer> {
  const answer = queue.then(() => send<Answer>(path, body));
  queue = answer.catch(() => {});
  return answer;
}

async function send<Answer>(path: string, body?: object): Promise<Answer> {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The game has stopped. Your team is saved: run textscape nero play again.");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(typeof detail === "string" ? detail : detail[0].msg);
}
