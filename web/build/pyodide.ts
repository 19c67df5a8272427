import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide, version } from "pyodide";
import type { Plugin } from "vite";

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];

/** Made once for a version of Pyodide, since that takes seconds. */
async function standardLibrary(): Promise<Uint8Array> {
  const script = readFileSync("build/stdlib.py", "utf8");
  const kept = `node_modules/.stdlib-${version}-${createHash("sha256").update(script).digest("hex")}.zip`;
  if (!existsSync(kept)) {
    const python = await loadPyodide();
    python.runPython(script);
    writeFileSync(kept, python.FS.readFile("stdlib.zip"));
  }
  return readFileSync(kept);
}

/** Puts Pyodide in `pyodide/`: the page's worker and the grader's sandbox both load it from there. */
export function pyodide(): Plugin {
  return {
    name: "pyodide",
    async generateBundle() {
      const emit = (name: string, source: Uint8Array) =>
        this.emitFile({ type: "asset", fileName: `pyodide/${name}`, source });
      for (const name of RUNTIME) emit(name, readFileSync(`node_modules/pyodide/${name}`));
      emit("python_stdlib.zip", await standardLibrary());
    },
  };
}
