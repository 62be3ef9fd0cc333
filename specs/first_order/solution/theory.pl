:- [world].

prized(T) :- part(T, A), on(A, B), material(A, glass), material(B, wood).
prized(T) :- part(T, A), above(A, B), heavier(A, B), material(A, paper).

above(A, B) :- on(A, B).
above(A, B) :- on(A, C), above(C, B).

heavier(A, B) :- weight(A, X), weight(B, Y), X > Y.
