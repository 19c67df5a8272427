n = int(input("Un entier ? "))
somme = 0
for d in range(1, n + 1):
    if n % d == 0:
        somme = somme + d
print("Somme des diviseurs :", somme)
