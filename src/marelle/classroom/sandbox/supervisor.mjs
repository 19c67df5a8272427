// Deno's main thread: passes jobs to the worker that runs Python, and ends the process if that worker takes too much
// processor time or memory. A pupil's code never runs on this thread, so it cannot switch the watch off.
//
// Standard input: the worker's script and Pyodide's memory snapshot, then jobs. Standard output: one line when ready,
// then one for each job. Each input is preceded by its length, on four bytes.
import process from "node:process";

const [mostMemory, outOfTime, outOfMemory] = Deno.args.map(Number);
const text = new TextDecoder();

async function fill(bytes) {
  for (let at = 0; at < bytes.length; ) {
    const count = await Deno.stdin.read(bytes.subarray(at));
    if (count === null) Deno.exit(0);
    at += count;
  }
  return bytes;
}

async function receive() {
  const header = await fill(new Uint8Array(4));
  return fill(new Uint8Array(new DataView(header.buffer).getUint32(0)));
}

function send(data) {
  const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\n`) : data;
  for (let at = 0; at < bytes.length; ) at += Deno.stdout.writeSync(bytes.subarray(at));
}

// Unlike the clock, processor time does not depend on what else the machine is doing.
function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let deadline = Infinity;
setInterval(() => {
  if (Deno.memoryUsage().rss > mostMemory) Deno.exit(outOfMemory);
  if (processorSeconds() > deadline) Deno.exit(outOfTime);
}, 25);

const script = text.decode(await receive());
const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
worker.onmessage = ({ data }) => send(data);
const start = await receive();
worker.postMessage(start, [start.buffer]);
for (;;) {
  const job = text.decode(await receive());
  deadline = processorSeconds() + JSON.parse(job).seconds;
  worker.postMessage(job);
}
