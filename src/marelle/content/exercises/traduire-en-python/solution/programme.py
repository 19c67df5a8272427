def plus_longue_série(valeurs):
    série = 0
    record = 0
    for i in range(len(valeurs)):
        if i > 0 and valeurs[i] == valeurs[i - 1]:
            série += 1
        else:
            série = 1
        if série > record:
            record = série
    return record
