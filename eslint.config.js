import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// Newer CSS, without which a page is only a little plainer.
const HARMLESS = {
  allowProperties: ["accent-color", "appearance", "color-scheme", "outline", "resize", "user-select"],
  allowPropertyValues: { "overflow-wrap": ["anywhere"], "align-content": ["start"] },
  allowSelectors: ["focus-visible"],
};

// The oldest supported browsers are under `browserslist` in package.json. They have what every browser had in 2021,
// so that year bounds the CSS here. tsconfig.json and the pinned @types/web bound the language and the DOM by it too.
export default [
  { ignores: [".venv", "data", "dist"] },
  {
    files: ["**/*.js"],
    plugins: { compat },
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    rules: {
      ...js.configs.recommended.rules,
      "compat/compat": "error",
      eqeqeq: ["error", "smart"],
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Users' text must stay text." },
      ],
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": ["error", { available: 2021, ...HARMLESS }],
      // What that rule does not look at.
      "no-restricted-syntax": [
        "error",
        { selector: "FeatureRange", message: "Safari 15 needs min-width and max-width." },
        { selector: "Raw[value=/light-dark|color-mix|lch|lab/]", message: "Too new a colour function." },
      ],
    },
  },
];
