import { signal } from "@preact/signals";

export const isAvailableOffline = signal(false);

/** Has the whole site kept for use without a network. Browsers allow it over HTTPS and on this machine only. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register("sw.js");
    await navigator.serviceWorker.ready;
    isAvailableOffline.value = true;
  } catch {
    // The site works all the same, for as long as there is a network.
  }
}
