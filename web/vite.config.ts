import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig, type Plugin } from "vite";

// Vite's own notice misses the fonts, which a style sheet refers to, and what d3-array has inlined.
const UNNOTICED = [
  "@fontsource-variable/inter",
  "@fontsource-variable/source-serif-4",
  "internmap",
];

const otherLicences: Plugin = {
  name: "other-licences",
  generateBundle() {
    for (const name of UNNOTICED) {
      const source = readFileSync(`node_modules/${name}/LICENSE`);
      this.emitFile({ type: "asset", fileName: `licences/${basename(name)}.txt`, source });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [otherLicences],
  build: {
    outDir: "../src/textscape/server/static",
    emptyOutDir: true,
    // The first versions with light-dark().
    target: ["chrome123", "firefox120", "safari17.5"],
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licences/code.md" },
    // The bundle is committed, so its files keep their names.
    rolldownOptions: {
      // An exported page inlines the one script.
      output: { codeSplitting: false, entryFileNames: "app.js", assetFileNames: "[name][extname]" },
    },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8377", changeOrigin: false } } },
});
