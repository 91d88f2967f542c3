// Brings in new posts and drops deleted ones, while the page is in view.
import { setClock } from "./clock";
import { byId, request } from "./page";

interface News {
  version: number;
  now: number;
  /** The server has escaped the HTML. It is null for a deleted post. */
  changes: { id: number; html: string | null }[];
}

export function followNews(): void {
  let version = Number(byId("posts").dataset.version);
  let asking: XMLHttpRequest | null = null;
  let pause = 0;
  let failures = 0;

  function ask(): void {
    asking?.abort();
    clearTimeout(pause);
    // A hidden page has seen nothing, and would hold one of the browser's few connections.
    if (document.hidden) return;
    const path = `/news?after=${version}&wait=${failures === 0}`;
    asking = request<News>(path, null, 40, (status, news) => {
      if (status === 401 || status === 409) return location.assign("/");
      failures = status === 200 && news ? 0 : failures + 1;
      byId("offline").hidden = failures < 2;
      if (news && !failures) {
        version = news.version;
        show(news);
      }
      if (failures) pause = setTimeout(ask, Math.min(failures, 5) * 1000);
      else ask();
    });
  }

  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  addEventListener("pageshow", ask);
  byId("newer").onclick = () => byId("posts").scrollIntoView();
  addEventListener("scroll", () => {
    if (byId("posts").getBoundingClientRect().top > -40) byId("newer").hidden = true;
  });
}

function show(news: News): void {
  const posts = byId("posts");
  // Someone who is reading further down keeps their place.
  const scrolled = posts.getBoundingClientRect().top < -40;
  const reading = Array.from(posts.children).find((post) => post.getBoundingClientRect().top > 0);
  const place = reading?.getBoundingClientRect().top ?? 0;
  for (const { id, html } of news.changes) {
    byId(`post-${id}`)?.remove();
    if (!html) continue;
    posts.insertAdjacentHTML("afterbegin", html);
    const post = byId(`post-${id}`);
    post.classList.add("fresh");
    byId("arrived").textContent = `New from ${post.querySelector("strong")?.textContent}`;
    if (scrolled) byId("newer").hidden = false;
  }
  byId("empty").hidden = posts.children.length > 0;
  setClock(news.now);
  if (scrolled && reading?.parentNode) scrollBy(0, reading.getBoundingClientRect().top - place);
}
