/** Keeps the whole site, so that it opens without a network. It never touches what the pupil stored. */

/** Written at the top of this script by `publish.py`: a new release is a new script, which browsers install. */
declare const RELEASE: { id: string; files: Record<string, string> };

const worker = self as unknown as ServiceWorkerGlobalScope;
const SCOPE = worker.registration.scope;
// Several copies of the site may share one origin.
const PREFIX = `marelle ${SCOPE} `;
const CACHE = PREFIX + RELEASE.id;
const PATIENCE_MS = 3000;

/** A file is kept under its digest: an update downloads only what changed. */
function keyOf(name: string): string {
  return `${SCOPE}${name}?${RELEASE.files[name] ?? ""}`;
}

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (name: string) => {
    const response = (await caches.match(keyOf(name))) ?? (await fetch(SCOPE + name, { cache: "no-cache" }));
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // A fresh response: some servers redirect index.html, and a page cannot be answered with a redirected one.
    await cache.put(keyOf(name), new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(Object.keys(RELEASE.files).map(keep));
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The last release stays: a tab that is still open may yet ask for one of its sections.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page, and whatever a teacher adds beside it, come from the network when there is one. */
async function networkFirst(request: Request, name: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(name));
  const fetched = fetch(request, { cache: "no-cache" }).then((response) => {
    if (response.ok && !(name in RELEASE.files)) void cache.put(keyOf(name), response.clone());
    return response;
  });
  if (!kept) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.then((response) => (response.status < 500 ? response : kept)).catch(() => kept), late]);
}

/** These folders' files are named after their content or their version, so a kept one is always right. */
async function cacheFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const name = request.url.slice(SCOPE.length).replace(/[?#].*/, "") || "index.html";
  event.respondWith(name.startsWith("assets/") ? cacheFirst(request) : networkFirst(request, name));
});
