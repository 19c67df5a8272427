n = int(input())
print(f"Les diviseurs de {n} font {sum(d for d in range(1, n + 1) if n % d == 0)} en tout.")
