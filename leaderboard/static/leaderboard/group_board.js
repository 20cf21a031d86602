/** Keeps a group's leaderboard fresh. The socket carries only the public one, so this reads the page again. */

const EVERY_MS = 10_000;

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    // A keyboard keeps its place.
    if (next && !next.isEqualNode(part) && !part.contains(document.activeElement)) part.replaceWith(next);
  }
}

setInterval(() => {
  if (!document.hidden) refresh().catch((error) => console.warn("The leaderboard was not refreshed.", error));
}, EVERY_MS);
