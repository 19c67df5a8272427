const SIGNS = [
  { label: "vivante", alive: true },
  { label: "va mourir", alive: true, changes: true },
  { label: "va naître", changes: true },
];

export function Law({ withSigns }: { withSigns?: boolean }) {
  return (
    <>
      <p>Une case qui a 2 ou 3 voisines vivantes vit, les autres meurent. Le bord n’est jamais recalculé.</p>
      {withSigns && (
        <ul class="mat-legend">
          {SIGNS.map(({ label, alive, changes }) => (
            <li key={label}>
              <span class="spot" data-alive={alive} data-changes={changes} />
              {label}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
