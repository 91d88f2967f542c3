import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  build: {
    outDir: "../../../src/textscape/companions/wall/static",
    emptyOutDir: true,
    // Tablets from 2012 on. Anything older skips the script, and gets forms that work without it.
    target: ["es2015", "safari10", "chrome55"],
    lib: {
      entry: "src/main.ts",
      name: "wall",
      formats: ["iife"],
      fileName: () => "wall.js",
      cssFileName: "wall",
    },
  },
});
