/** The file that takes a pupil's progress to another browser. */

import { identity, markRead, pupilName, readings, setPupilName } from "./pupil.ts";
import { isRecord, merge, parseWork, type Work, works } from "./work.ts";

const FORMAT = "marelle-progression";
const VERSION = 1;
// Twice what a browser keeps for a site.
const LARGEST = 20_000_000;

interface Progress {
  pupil: string;
  lessons: string[];
  exercises: [name: string, work: Work][];
}

export function exportProgress(): string {
  const lessons = readings
    .all()
    .map(([name]) => name)
    .sort();
  const exercises = Object.fromEntries(works.all().sort(([a], [b]) => a.localeCompare(b)));
  return JSON.stringify({ format: FORMAT, version: VERSION, pupil: pupilName(), lessons, exercises }, null, 2);
}

/** All of the file or none of it is added. A failure's message is for the user. */
export async function importProgress(file: File) {
  const { pupil, lessons, exercises } = await read(file).catch((error: Error) => {
    throw new Error(
      `« ${file.name} » ${error instanceof Refusal ? error.message : "ne peut pas être lu."} Rien n’a été modifié.`,
    );
  });
  if (pupil && !pupilName()) setPupilName(pupil);
  for (const lesson of lessons) markRead(lesson);
  const conflicts = exercises.filter(([name, work]) => merge(name, work)).map(([name]) => name);
  return { lessons: lessons.length, exercises: exercises.length, conflicts };
}

export function eraseProgress() {
  for (const store of [works, readings, identity]) for (const [id] of store.all()) store.remove(id);
}

class Refusal extends Error {}

const FOREIGN = "n’est pas une progression de Marelle : choisissez le fichier .json qu’a donné « Exporter ».";
const DAMAGED = "est abîmé ou incomplet : exportez de nouveau la progression.";

async function read(file: File): Promise<Progress> {
  if (file.size > LARGEST) throw new Refusal(FOREIGN);
  const data = parseJson(await file.text());
  if (!isRecord(data) || data.format !== FORMAT) throw new Refusal(FOREIGN);
  const { version, pupil, lessons, exercises } = data;
  if (typeof version === "number" && version > VERSION) {
    throw new Refusal("vient d’une version plus récente de Marelle : ce site doit être mis à jour pour le lire.");
  }
  const isNames = Array.isArray(lessons) && lessons.every((name) => typeof name === "string");
  if (version !== VERSION || typeof pupil !== "string" || !isNames || !isRecord(exercises)) throw new Refusal(DAMAGED);
  return { pupil, lessons, exercises: Object.entries(exercises).map(([name, work]) => [name, checked(work)]) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(!text.trim() ? "est vide." : text.includes(FORMAT) ? DAMAGED : FOREIGN);
  }
}

function checked(data: unknown): Work {
  const work = parseWork(data);
  if (!work) throw new Refusal(DAMAGED);
  return work;
}
