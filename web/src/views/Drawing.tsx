import { download } from "../ui/files.ts";
import { Picture, ViewBar, type ViewProps } from "./view.tsx";

/** What an AlgoBox program drew. */
export function Drawing({ session, name }: ViewProps) {
  const svg = session.run.value?.drawing.value;
  if (!svg) return null;
  return (
    <>
      <div class="drawing">
        <Picture svg={svg} />
      </div>
      <ViewBar
        title={name}
        onDownload={() => download(`${name} (dessin).svg`, svg, "image/svg+xml")}
        printed={() => <Picture svg={svg} />}
      />
    </>
  );
}
