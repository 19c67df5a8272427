/** The parts of the forms that set up a new game. */

import { Play, SlidersHorizontal } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { Choice } from "../../ui/Choice.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { typeset } from "../../ui/french.ts";
import type { Size } from "./Puzzle.ts";
import { useKeys } from "./useKeys.ts";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

interface NewGameProps {
  label?: string;
  shortcut?: string;
  /** The form, given the way to close it. */
  children: (close: () => void) => ComponentChildren;
}

export function NewGame({ label = "Nouvelle partie", shortcut, children }: NewGameProps) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  useKeys(shortcut ? { [shortcut]: () => setOpen(true) } : {});
  return (
    <>
      <Button label={label} icon={SlidersHorizontal} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={label} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

export function SettingsForm({ onSubmit, children }: { onSubmit: () => void; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="game-settings" onSubmit={submit}>
      {children}
      <Button label="Commencer" icon={Play} tone="primary" type="submit" />
    </form>
  );
}

export function Setting({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <div class="game-setting">
      <p class="eyebrow">{title}</p>
      {children}
      {note && <p class="muted">{typeset(note)}</p>}
    </div>
  );
}

interface SizeProps {
  /** The sides of the squares that are offered first. */
  usual: readonly number[];
  sides: readonly number[];
  size: Size;
  onChange: (size: Size) => void;
}

export function SizeSetting({ usual, sides, size: { rows, columns }, onChange }: SizeProps) {
  const [isOther, setOther] = useState(rows !== columns || !usual.includes(rows));
  const options = usual.map((side) => [String(side), `${side}×${side}`] as const);
  const choose = (key: string) => {
    setOther(key === "other");
    if (key !== "other") onChange({ rows: Number(key), columns: Number(key) });
  };
  const select = (label: string, name: keyof Size, value: number) => (
    <label class="row">
      {label}
      <select
        class="field"
        value={value}
        onChange={(event) => onChange({ rows, columns, [name]: Number(event.currentTarget.value) })}
      >
        {sides.map((side) => (
          <option key={side}>{side}</option>
        ))}
      </select>
    </label>
  );
  return (
    <Setting title="Taille">
      <Choice
        label="Taille"
        options={[...options, ["other", "Autre"]]}
        value={isOther ? "other" : String(rows)}
        onChange={choose}
      />
      {isOther && (
        <div class="row game-sides">
          {select("Lignes", "rows", rows)}
          {select("Colonnes", "columns", columns)}
        </div>
      )}
    </Setting>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Check({ label, checked, onChange }: CheckProps) {
  return (
    <label class="game-check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
