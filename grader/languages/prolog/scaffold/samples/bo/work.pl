positives(Numbers, Positives) :- exclude(==(0), Numbers, Positives).
