import { signal } from "@preact/signals";
import { X } from "lucide";
import { Button } from "./Button.tsx";
import { Notice, type Tone } from "./Notice.tsx";

interface Toast {
  text: string;
  tone: Tone;
}

const MOST = 3;
const toasts = signal<Toast[]>([]);

function dismiss(gone: Toast) {
  toasts.value = toasts.value.filter((toast) => toast !== gone);
}

/** A passing message. Bad news stays longer. */
export function toast(text: string, tone: Tone = "success") {
  const added = { text, tone };
  toasts.value = [...toasts.value.filter((other) => other.text !== text), added].slice(-MOST);
  setTimeout(() => dismiss(added), tone === "success" || tone === "info" ? 4000 : 15000);
}

/** Tells of a failure whose message is meant for the user. */
export function toastError(error: unknown) {
  toast(error instanceof Error ? error.message : String(error), "danger");
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((shown) => (
        <Notice
          key={shown.text}
          tone={shown.tone}
          actions={<Button label="Fermer" icon={X} tone="quiet" shown="never" onClick={() => dismiss(shown)} />}
        >
          {shown.text}
        </Notice>
      ))}
    </div>
  );
}
