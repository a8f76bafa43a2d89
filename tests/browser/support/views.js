// Every page, and the examples that fill them.

export const ROUTES = [
  "",
  "profiles",
  "surfaces",
  "strength",
  "design",
  "study",
  "study/explore",
  "study/models",
  "study/explain",
  "study/fitting",
  "study/predict",
  "forecast",
  "report",
  "lessons",
  "projects",
];
export const EXAMPLES = ["profiles", "scan", "shear-tests", "tunnel-log", "drive"]
  .map((key) => `example=${key}`)
  .join("&");
