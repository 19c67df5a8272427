import { useEffect, useRef } from "preact/hooks";
import { download } from "../ui/files.ts";
import { Picture, ViewBar, type ViewProps } from "./view.tsx";

/** What an AlgoBox program drew. */
export function Drawing({ session, name }: ViewProps) {
  const svg = session.run.value?.drawing.value;
  const area = useRef<HTMLDivElement>(null);
  useEffect(() => void area.current?.scrollIntoView({ block: "nearest" }), [svg]);
  if (!svg) return null;
  return (
    <>
      <div class="drawing" ref={area}>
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
