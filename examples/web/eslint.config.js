import js from "@eslint/js";
import ts from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Text from a link or a file must never become markup: use h() from shell/dom.ts.",
}));

export default ts.config(
  js.configs.recommended,
  ts.configs.strict,
  { rules: { "no-restricted-properties": ["error", ...markup] } },
  // These run in Node, in the page and in Emscripten, each with globals of its own.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
);
