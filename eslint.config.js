import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "data", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Users' text must stay text." },
      ],
    },
  },
];
