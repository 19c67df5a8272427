export function Games() {
  return <h1 class="page">Jeux</h1>;
}
