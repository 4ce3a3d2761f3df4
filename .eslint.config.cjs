const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/"] },
  configs.recommended,
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
];
