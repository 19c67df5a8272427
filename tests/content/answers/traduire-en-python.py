from itertools import groupby


def plus_longue_serie(liste):
    return max((len(list(groupe)) for _, groupe in groupby(liste)), default=0)
