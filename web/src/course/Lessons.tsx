export function Lessons() {
  return <h1 class="page">Cours</h1>;
}
