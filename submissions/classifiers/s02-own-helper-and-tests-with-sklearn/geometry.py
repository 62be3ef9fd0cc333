def distances_to(row, X):
    return ((X - row) ** 2).sum(axis=1) ** 0.5
