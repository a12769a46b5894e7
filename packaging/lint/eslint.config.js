import js from "@eslint/js";
import globals from "globals";

export default [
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
  { files: ["page-scripts/src/**"], languageOptions: { globals: { KEY: "readonly", EXPOSE: "readonly" } } },
];
