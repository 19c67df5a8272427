import { computed, effect, signal } from "@preact/signals";
import { Store } from "../storage/store.ts";

interface Appearance {
  /** Absent: as the system has it. */
  theme?: "light" | "dark";
  projector: boolean;
}

const store = new Store<Appearance>({
  name: "reglages",
  version: 1,
  parse: ({ theme, projector }) => ({
    theme: theme === "light" || theme === "dark" ? theme : undefined,
    projector: projector === true,
  }),
});

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => {
  isSystemDark.value = matches;
});

export const appearance = computed(() => store.get("affichage") ?? { projector: false });
export const isDark = computed(() => (appearance.value.theme ? appearance.value.theme === "dark" : isSystemDark.value));

export function toggleTheme() {
  const backToSystem = isDark.value !== isSystemDark.value;
  store.set("affichage", { ...appearance.value, theme: backToSystem ? undefined : isDark.value ? "light" : "dark" });
}

export function toggleProjector() {
  store.set("affichage", { ...appearance.value, projector: !appearance.value.projector });
}

effect(() => {
  Object.assign(document.documentElement.dataset, { ...appearance.value, theme: appearance.value.theme ?? "system" });
});
