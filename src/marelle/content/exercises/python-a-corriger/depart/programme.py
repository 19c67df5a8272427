n = input("Un entier ? ")
somme = 0
for d in range(1, n):
    if n % d == 0:
        somme = somme + d
    print("Somme des diviseurs :", somme)
