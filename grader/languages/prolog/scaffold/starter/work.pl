% Q1  positives(+Numbers, -Positives)
