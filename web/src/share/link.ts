/**
 * Links that hold what they share, after the `#`, so that no server ever sees it:
 * `#/lien/1/programme/DATA` (JSON, zlib, base64url) and `#/lien/1/jeu/CODE`.
 */

import { fromBase64, toBase64 } from "../ui/files.ts";

export interface Program {
  name: string;
  source: string;
}

export type Shared = { program: Program } | { gameCode: string };

const VERSION = 1;
/** Past this, mail and chat tools may cut a link. */
export const SAFE_LENGTH = 4000;
const LONGEST = 60_000;
const LARGEST_UNPACKED = 1_100_000;

const DAMAGED = "Ce lien est abîmé ou incomplet. Il a sans doute été coupé en route : demandez qu’on vous le renvoie.";
const HUGE = "Ce lien est trop gros pour être ouvert. Demandez plutôt le fichier de l’algorithme.";
const NEWER = "Ce lien vient d’une version plus récente de Marelle. Rechargez la page, ou demandez le fichier.";
const TOO_LONG = "Cet algorithme est trop long pour tenir dans un lien. Téléchargez-le, et envoyez le fichier.";

export async function makeLink(shared: Shared): Promise<string> {
  const tail =
    "program" in shared ? `programme/${await pack(shared.program)}` : `jeu/${encodeURIComponent(shared.gameCode)}`;
  if (tail.length > LONGEST) throw new Error(TOO_LONG);
  return new URL(`#/lien/${VERSION}/${tail}`, location.href).href;
}

/** Opens the parts of the address that follow `#/lien/`. A failure's message is for the user. */
export async function readLink([version = "", kind, data]: readonly string[]): Promise<Shared> {
  if (Number(version) > VERSION) throw new Error(NEWER);
  if (version !== String(VERSION) || !data) throw new Error(DAMAGED);
  if (data.length > LONGEST) throw new Error(HUGE);
  if (kind === "jeu") return { gameCode: data };
  if (kind === "programme") return { program: await unpack(data) };
  throw new Error(DAMAGED);
}

async function pack({ name, source }: Program): Promise<string> {
  const json = new Blob([JSON.stringify({ nom: name, source })]);
  if (json.size > LARGEST_UNPACKED) throw new Error(TOO_LONG);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(data: string): Promise<Program> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_UNPACKED) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    // A link at the end of a sentence often takes the punctuation along.
    const bytes = fromBase64(
      data
        .replace(/[.,;)»\s]{1,4}$/, "")
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const { nom, source } = await new Response(stream).json();
    if (typeof nom === "string" && typeof source === "string") return { name: nom, source };
  } catch {
    // Told below, with the links that unpack to something else.
  }
  throw new Error(size > LARGEST_UNPACKED ? HUGE : DAMAGED);
}
