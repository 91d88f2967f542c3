import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Vite's own notice covers the bundled code, but not files that a style sheet refers to. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    for (const font of ["inter", "source-serif-4"]) {
      const source = readFileSync(`node_modules/@fontsource-variable/${font}/LICENSE`);
      this.emitFile({ type: "asset", fileName: `licences/${font}.txt`, source });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [fontLicences],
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
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "[name][extname]" } },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8377", changeOrigin: false } } },
});
