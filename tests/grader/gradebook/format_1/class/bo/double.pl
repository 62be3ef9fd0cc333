double(X, Y) :- Y is abs(X + X).
