import { Eye, EyeOff } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { pendu } from "./game.ts";

/** Not a password field: browsers would offer to save the word, and some refuse accents there. */
export function SecretWord({ picker }: { picker: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isShown, setShown] = useState(false);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    void pendu.pick(field.current?.value ?? "");
  };
  return (
    <form class="secret" onSubmit={submit}>
      <label for="secret-word">{picker}, tapez votre mot</label>
      <div class="row">
        <input
          ref={field}
          id="secret-word"
          class={isShown ? "field" : "field unseen"}
          maxLength={63}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
        />
        <Button
          label={isShown ? "Cacher le mot" : "Montrer le mot"}
          icon={isShown ? EyeOff : Eye}
          shown="never"
          onClick={() => setShown(!isShown)}
        />
        <Button label="Valider" tone="primary" type="submit" />
      </div>
    </form>
  );
}
