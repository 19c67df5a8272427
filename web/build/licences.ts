import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const PACKAGE = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//;
// Reached from style sheets only, so they are no modules of the bundle.
const FONTS = ["inter", "jetbrains-mono"].map((name) => `node_modules/@fontsource-variable/${name}`);

function notice(title: string, text: string): string {
  return `${"=".repeat(78)}\n${title}\n${"=".repeat(78)}\n\n${text.trim()}\n\n`;
}

function packageNotice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} carries no licence: add its text to licences/`);
  return notice(`${name} ${version} (${license})`, readFileSync(`${folder}/${file}`, "utf8"));
}

/** Writes `licences.txt`: Marelle's, those of `licences/`, and that of each package in the bundle. */
export function licences(): Plugin {
  return {
    name: "licences",
    generateBundle() {
      const bundled = [...this.getModuleIds()].flatMap((id) => PACKAGE.exec(id)?.[1] ?? []);
      const notices = [
        notice("Marelle", readFileSync("../LICENSE", "utf8")),
        ...readdirSync("licences").map((name) => notice(name.slice(0, -4), readFileSync(`licences/${name}`, "utf8"))),
        ...[...new Set([...bundled, ...FONTS])].sort().map(packageNotice),
      ];
      // The mark tells the encoding to a browser whose server does not.
      this.emitFile({ type: "asset", fileName: "licences.txt", source: `\uFEFF${notices.join("")}` });
    },
  };
}
