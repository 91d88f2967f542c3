import { resolve } from "node:path";
import { defineConfig } from "vite";
import core from "../../vite.config.ts";

const here = (path: string) => resolve(import.meta.dirname, path);

export default defineConfig({
  ...core,
  root: here("."),
  publicDir: here("../../public"),
  build: {
    ...core.build,
    outDir: here("../../../src/textscape/companions/verse/static"),
    rolldownOptions: {
      input: { lyrics: here("index.html"), poems: here("poems.html") },
      output: {
        entryFileNames: "[name].js",
        chunkFileNames: "[name].js",
        assetFileNames: "[name][extname]",
      },
    },
  },
});
