import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import core from "../../vite.config.ts";

// Vite's own notice misses the font, which a style sheet refers to.
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync("node_modules/@fontsource-variable/inter/LICENSE");
    this.emitFile({ type: "asset", fileName: "licences/inter.txt", source });
  },
};

export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  plugins: [fontLicence],
  build: { ...core.build, outDir: "../../../src/textscape/companions/nero/static" },
  server: core.server,
});
