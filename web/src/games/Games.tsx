import "./games.css";
import { useEffect } from "preact/hooks";
import { redirect, type SectionProps } from "../shell/router.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { GAMES } from "./catalogue.tsx";
import { identify } from "./codes.ts";
import { Lobby } from "./Lobby.tsx";

/** A game that is already being played from this code goes on: the Back button must not restart it. */
async function openCode(text: string) {
  const { game: name, code } = await identify({ text });
  const game = GAMES.find((entry) => entry.name === name)?.game;
  if (game?.code.value !== code) await game?.open(code);
  return { text, name, code };
}

/** `#/jeux`, `#/jeux/NAME` and `#/jeux/code/CODE`. */
export function Games({ path: [first, ...rest] }: SectionProps) {
  const text = first === "code" ? rest[0] : undefined;
  const opening = useAsync(async () => (text ? openCode(text) : undefined), [text]);
  const opened = text && opening.value?.text === text ? opening.value : undefined;
  const entry = GAMES.find(({ name }) => name === (opened?.name ?? first));
  // The code stays in the address for as long as it is played, so that a reload finds it again.
  const isLeft = opened !== undefined && !opening.pending && entry?.game.code.value !== opened.code;
  useEffect(() => {
    if (isLeft) redirect("jeux", opened.name);
  }, [isLeft]);
  if (entry) return <entry.Screen path={opened ? [] : rest} />;
  if (text && !opening.error) return <Loaded from={{ pending: true }}>{() => null}</Loaded>;
  return <Lobby refused={text && opening.error ? { text, reason: opening.error.message } : undefined} />;
}
