import fonctions


def affiche(plateau):
    trait = "-" * (5 * len(plateau[0]) + 1)
    print(trait)
    for cases in plateau:
        print("|" + "".join(f" {numéro:2} |" for numéro in cases))
        print(trait)


def mouvement(plateau):
    positions = {str(plateau[i][j]): (i, j) for i, j in fonctions.candidats(plateau)}
    print("Déplacements possibles : ")
    print(*positions, "")
    choix = ""
    while choix not in positions:
        choix = input("Votre choix ? ").strip()
    return fonctions.échange_zéro(plateau, positions[choix])


def jouer(plateau):
    coups = 0
    affiche(plateau)
    while not fonctions.victoire(plateau):
        plateau = mouvement(plateau)
        coups += 1
        affiche(plateau)
    print(f"Gagné en {coups} coup{'s' if coups > 1 else ''}.")


if __name__ == "__main__":
    jouer(fonctions.mélanger(fonctions.gen_cases(4, 4), 3))
