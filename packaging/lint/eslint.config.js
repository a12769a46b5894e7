import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  // These stand for other people's projects.
  { ignores: ["app/src/test/apps/stacks/*/"] },
  { ignores: ["**/node_modules/", "*/target/classes/", "app/target/image*/"] },
  { files: ["**/*.{js,mjs,jsx}"], ...js.configs.recommended },
  {
    files: ["**/*.{js,mjs,jsx}"],
    languageOptions: {
      globals: { ...globals.browser, ...globals.node },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      eqeqeq: "error",
    },
  },
  // It is a part of each exported test, which has the rest.
  { files: ["**/playwright-support.js"], languageOptions: { sourceType: "script" } },
  // ESLint's own rule does not count a use in JSX.
  { files: ["**/*.jsx"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] } },
  {
    files: ["api/src/main/js/**"],
    languageOptions: { globals: { KEY: "readonly", EXPOSE: "readonly", DRIVER: "readonly" } },
  },
];
