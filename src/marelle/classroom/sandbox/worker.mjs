// Runs Pyodide, whose folder is the current one. The first message is a memory snapshot, and jobs follow; or it is
// the JSON from which to make that snapshot, which is then the only answer.
import { pathToFileURL } from "node:url";

const folder = `${Deno.cwd()}/`;
const reply = self.postMessage.bind(self);
const OPENING_BRACE = 123;

async function load(options) {
  const { loadPyodide } = await import(pathToFileURL(`${folder}pyodide.mjs`).href);
  const silence = () => {};
  return loadPyodide({ indexURL: folder, jsglobals: {}, stdout: silence, stderr: silence, ...options });
}

async function makeSnapshot({ sources, imports }) {
  const pyodide = await load({ _makeSnapshot: true, env: { PYTHONHASHSEED: "0" } });
  for (const [path, source] of Object.entries(sources)) {
    pyodide.FS.mkdirTree(`/harness/${path.slice(0, path.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`/harness/${path}`, source);
  }
  pyodide.runPython(`import sys; sys.path.append("/harness"); import ${imports.join(", ")}; sys.path.pop()`);
  // Frozen objects are left alone by the collector, which makes every later collection short.
  pyodide.runPython("import gc; gc.collect(); gc.freeze()");
  const snapshot = pyodide.makeMemorySnapshot();
  reply(String(snapshot.length));
  reply(snapshot);
}

async function serve(snapshot) {
  const pyodide = await load({ _loadSnapshot: snapshot });
  const answer = pyodide.runPython("marelle.classroom.harness.run.answer");
  // Pyodide is in memory: from here on, this thread has no permission at all.
  Deno.permissions.revokeSync({ name: "read" });
  self.onmessage = ({ data }) => reply(answer(data));
  reply("ready");
}

self.onmessage = ({ data }) =>
  data[0] === OPENING_BRACE ? makeSnapshot(JSON.parse(new TextDecoder().decode(data))) : serve(data);
