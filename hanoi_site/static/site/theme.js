// A plain script in the head, so that the page never flashes in the wrong theme.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is off; the system's theme applies.
}
