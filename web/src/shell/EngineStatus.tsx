import { engine } from "../bridge/bridge.ts";
import { Button } from "../ui/Button.tsx";
import { Notice } from "../ui/Notice.tsx";

export function EngineProgress() {
  if (engine.state.value !== "loading") return null;
  const percent = Math.round(engine.progress.value * 100);
  return (
    <div class="engine-progress" role="progressbar" aria-label="Chargement du moteur" aria-valuenow={percent}>
      <span>{percent < 100 ? `Chargement : ${percent} %` : "Démarrage…"}</span>
      <div style={{ width: `${percent * 0.9}%` }} />
    </div>
  );
}

export function EngineFailure() {
  if (engine.state.value !== "failed") return null;
  return (
    <Notice tone="danger" actions={<Button label="Réessayer" onClick={() => engine.wake()} />}>
      Le moteur de Marelle n’a pas pu être chargé : vous pouvez écrire, mais pas exécuter. Vérifiez la connexion, et que
      le navigateur est à jour.
    </Notice>
  );
}
