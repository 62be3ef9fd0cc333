raise RuntimeError('An old copy, which marking replaces.')
