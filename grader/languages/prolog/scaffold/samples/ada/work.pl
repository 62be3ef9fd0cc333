positives(Numbers, Positives) :- include(<(0), Numbers, Positives).
