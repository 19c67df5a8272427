import { start } from "../bridge/start.ts";
import { isAvailableOffline } from "../offline/register.ts";
import { Dialog } from "../ui/Dialog.tsx";

const SHORTCUTS = [
  ["Ctrl + Entrée", "Exécuter"],
  ["Ctrl + Maj + Entrée", "Suivre pas à pas"],
  ["← et →", "Sur la frise : reculer ou avancer d’une étape"],
  ["F9", "Poser ou retirer un point d’arrêt (ou cliquez sur un numéro de ligne)"],
  ["Ctrl + Espace", "Proposer des mots"],
  ["Ctrl + /", "Mettre en commentaire"],
  ["Ctrl + F", "Chercher et remplacer"],
  ["Échap, puis Tab", "Quitter l’éditeur au clavier"],
];

export function Help({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Aide" onClose={onClose}>
      <p>
        Écrivez votre algorithme comme en classe : Marelle connaît les façons d’écrire de la plupart des cours, ainsi
        qu’AlgoBox. Vos brouillons restent dans ce navigateur, et rien n’est envoyé à un serveur.
      </p>
      <h3 class="eyebrow">Au clavier</h3>
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, action]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        Marelle {start.version}
        {isAvailableOffline.value && ", disponible hors ligne"} ·{" "}
        <a href="licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </Dialog>
  );
}
