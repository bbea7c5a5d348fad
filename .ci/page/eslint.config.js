import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// The page must run on iOS 12, of 2018: its syntax is held here, its library by tsc, and its browser features by compat.
export default [
  {
    files: ["**/*.js"],
    plugins: { compat },
    languageOptions: { globals: globals.browser, ecmaVersion: 2019 },
    settings: { browsers: ["ios_saf 12.0"] },
    rules: {
      ...js.configs.recommended.rules,
      "compat/compat": "error",
      eqeqeq: "error",
      "prefer-const": "error",
      "max-len": ["error", 130],
      "no-restricted-properties": [
        "error",
        // Names and lines are text, and must never become markup.
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
        // Too new, and methods that compat cannot see.
        ...["replaceChildren", "fromEntries", "createStereoPanner", "checkVisibility"].map((property) => ({ property })),
      ],
      "no-restricted-syntax": ["error", { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "No looking behind." }],
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        // iOS 12 has these, though their baseline dates are later.
        {
          available: 2018,
          allowProperties: ["touch-action", "word-break", "outline", "text-align", "border-collapse", "grid-auto-rows"],
        },
      ],
    },
  },
];
