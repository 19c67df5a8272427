import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

/** Copies Pyodide to `pyodide/` as it is: the page's worker and the grader's sandbox both load it from there. */
export function pyodide(): Plugin {
  return {
    name: "pyodide",
    generateBundle() {
      for (const name of RUNTIME) {
        const source = readFileSync(`node_modules/pyodide/${name}`);
        this.emitFile({ type: "asset", fileName: `pyodide/${name}`, source });
      }
    },
  };
}
