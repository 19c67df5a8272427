/** Runs the package in Pyodide, away from the page's thread. */

import type { loadPyodide } from "pyodide";
import type { FromWorker, Launch, ToWorker } from "./protocol.ts";

type Call = (name: string, json: string) => string;

const PAGE_BYTES = 65536;

const send = (message: FromWorker) => postMessage(message);

/** Downloads the engine's files side by side, telling how far it is. */
async function downloadAll({ base, sizes }: Launch): Promise<Map<string, Blob>> {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const download = async (name: string): Promise<[string, Blob]> => {
    const response = await fetch(base + name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        received += chunk.length;
        send({ kind: "progress", fraction: received / total });
        stream.enqueue(chunk);
      },
    });
    // The type is ours to say: many school servers know neither .mjs nor .wasm.
    const headers = { "Content-Type": name.endsWith(".mjs") ? "text/javascript" : "application/wasm" };
    const blob = await new Response(response.body?.pipeThrough(counter), { headers }).blob();
    if (blob.size !== sizes[name] && !/\.(mjs|json)$/.test(name)) throw new Error(`${name} is damaged`);
    return [base + name, blob];
  };
  return new Map(await Promise.all(Object.keys(sizes).map(download)));
}

function limitMemory(most: number) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > most) throw new RangeError("memory limit");
    return grow.call(this, pages);
  };
}

async function launch(message: Launch): Promise<Call> {
  limitMemory(message.mostMemory);
  const files = await downloadAll(message);
  const file = (url: string) => files.get(url) ?? new Blob();
  const indexURL = `${message.base}pyodide/`;
  const load = (name: string) => import(/* @vite-ignore */ URL.createObjectURL(file(indexURL + name)));
  // From here on, Python gets what was just downloaded and has no network at all.
  self.fetch = async (url) => new Response(file(String(url)));
  const [loader, runtime] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await (loader.loadPyodide as typeof loadPyodide)({ indexURL, createPyodideModule: runtime.default });
  pyodide.unpackArchive(await file(message.base + message.package).arrayBuffer(), "zip");
  files.clear();
  const bridge = pyodide.pyimport("marelle.workshop.bridge");
  bridge.listeners.append((json: string) => send({ kind: "news", json }));
  return bridge.call;
}

let call: Call;

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "call") {
      send({ kind: "answer", id: data.id, json: call(data.name, data.json) });
    } else {
      call = await launch(data);
      send({ kind: "ready" });
    }
  } catch (error) {
    console.error(error);
    send({ kind: "failed" });
  }
});
