export function Exercises() {
  return <h1 class="page">Exercices</h1>;
}
