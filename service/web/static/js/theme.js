// Not a module, so that it runs before anything is drawn. state.js stores the theme.

try {
  const theme = JSON.parse(localStorage.getItem("dealwise.theme") ?? "null");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is refused, so the system's theme stands.
}
