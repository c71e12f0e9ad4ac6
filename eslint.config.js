// Besides plain mistakes, this holds the board to the browsers of `browserslist` in package.json.

import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

const SCRIPTS = ["trainer_app/**/*.js"];

export default [
  { ignores: [".venv/"] },
  { ...js.configs.recommended, files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { ...compat.configs["flat/recommended"], files: SCRIPTS },
  { ...esx.configs["flat/restrict-to-es2022"], files: SCRIPTS },
  {
    files: SCRIPTS,
    languageOptions: { ecmaVersion: 2022 },
    // With no types to go by, a new method is known by its name alone.
    settings: { "es-x": { aggressive: true } },
    rules: {
      // Older than 2023 in the standard, but Safari has them only from 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Too new, and missed by both plugins.
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", property: "any" },
        { object: "URL", property: "canParse" },
        { object: "URL", property: "parse" },
        { property: "checkVisibility" },
        { property: "showPopover" },
      ],
      // Newer in the standard, but in all three browsers since 2022.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // Arrays have methods of these names too. A browser test plays with the iterators' removed.
      ...Object.fromEntries(
        ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"].map((name) => [
          `es-x/no-iterator-prototype-${name}`,
          ["error", { aggressive: false }],
        ]),
      ),
    },
  },
  {
    // The pocket edition looks for this as it starts, and says so if it is missing.
    files: ["trainer_app/pocket/**/*.js"],
    settings: { polyfills: ["DecompressionStream"] },
  },
  {
    files: ["**/guard/*.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "es-x/no-iterator": "off" }, // Looking for it is their job.
  },
  {
    files: ["trainer_app/**/*.css"],
    ignores: ["trainer_app/teacher/**"], // Streamlit needs a newer browser anyway.
    language: "css/css",
    plugins: { css },
    rules: {
      // What all three had by the end of 2022, and container queries, which Firefox 110 added.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowAtRules: ["container"],
          // The last three work in all of them, prefixed or with small differences of look.
          allowProperties: ["container-type", "accent-color", "outline", "user-select"],
          allowUnits: ["cqw"],
        },
      ],
    },
  },
];
