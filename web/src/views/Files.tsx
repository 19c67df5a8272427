import { Download, FilePlus2, FileText, Trash2 } from "lucide";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { download, pickFiles } from "../ui/files.ts";
import { Scroller } from "../ui/Scroller.tsx";
import { toastError } from "../ui/toasts.tsx";
import { readUpload } from "../workbench/upload.ts";
import type { ViewProps } from "./view.tsx";

const SHOWN_CHARACTERS = 5000;

/** The files that the program finds and those that it wrote. They live in this page only. */
export function Files({ session: { files } }: ViewProps) {
  const entries = Object.entries(files.value);
  const add = async (file: File) => {
    const text = await readUpload(file, "data");
    files.value = { ...files.value, [file.name]: text };
  };
  const remove = (gone: string) => {
    files.value = Object.fromEntries(entries.filter(([name]) => name !== gone));
  };
  const tool = { tone: "quiet", shown: "never" } as const;
  return (
    <>
      {entries.length === 0 ? (
        <Empty icon={FileText}>
          Les fichiers que l’algorithme écrit apparaîtront ici. Ajoutez ceux qu’il doit lire.
        </Empty>
      ) : (
        <Scroller label="Fichiers de l’algorithme" class="files">
          {entries.map(([name, text]) => (
            <div key={name} class="file">
              <div class="row">
                <h3 class="spacer">{name}</h3>
                <Button label={`Télécharger ${name}`} icon={Download} {...tool} onClick={() => download(name, text)} />
                <Button label={`Supprimer ${name}`} icon={Trash2} {...tool} onClick={() => remove(name)} />
              </div>
              <pre>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}</pre>
            </div>
          ))}
        </Scroller>
      )}
      <div class="view-bar">
        <Button
          label="Ajouter un fichier"
          icon={FilePlus2}
          tone="quiet"
          onClick={() => pickFiles((picked) => Promise.all(picked.map(add)).catch(toastError))}
        />
        <span class="muted">Gardés jusqu’à la fermeture de cet algorithme.</span>
      </div>
    </>
  );
}
