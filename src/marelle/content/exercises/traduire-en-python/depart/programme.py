def plus_longue_série(valeurs):
    # À compléter.
    return 0


print(plus_longue_série([4, 4, 1, 1, 1, 4]))
