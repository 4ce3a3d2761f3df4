const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "scripts/js/dist/"] },
  configs.recommended,
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/js/src/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
