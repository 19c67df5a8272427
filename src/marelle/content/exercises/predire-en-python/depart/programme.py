total = 0
for i in range(1, 4):
    total = total + i
print(total)

a = [10, 20, 30]
b = a
b[1] = 5
print(a[0] + a[1])

print(17 // 5, 17 % 5)
print("7" * 2)
