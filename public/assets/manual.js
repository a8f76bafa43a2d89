// Gives a page of the manual the theme and the type that were chosen in the app.
{
  const root = document.documentElement.classList;
  const chosen = localStorage.getItem("rockbench-theme");
  const isDark = chosen === null ? matchMedia("(prefers-color-scheme: dark)").matches : chosen === "true";
  root.add(isDark ? "dark" : "light");
  root.toggle("large", localStorage.getItem("rockbench-large-type") === "true");
}
