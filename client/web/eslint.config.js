import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["hosted/**", "local/**", "patches/*.js", "common/**", "tests/browser/**"],
    languageOptions: { globals: globals.browser },
  },
  // scripts/tooling/site.py defines BUILD as it bundles.
  { files: ["hosted/**"], languageOptions: { globals: { BUILD: "readonly" } } },
  {
    files: ["hosted/service-worker.js", "common/push-worker.js"],
    languageOptions: { globals: globals.serviceworker },
  },
  { files: ["tests/browser/**"], languageOptions: { globals: { testing: "readonly" } } },
  { files: ["tools/**", "tests/*.js"], languageOptions: { globals: globals.node } },
];
