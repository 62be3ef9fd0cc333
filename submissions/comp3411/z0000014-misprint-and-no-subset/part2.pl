% An invented student, z0000014.

:- op(300, xfx, <-).

both(A, B, L) :- findall(X, (member(X, A), memberchk(X, B)), L).
only(A, B, L) :- exclude([X]>>memberchk(X, B), A, L).

% Q2.1
intra_construction(R1, R2, X, Y, Z) :-
  R1 = (Head <- A),
  R2 = (Other <- B),
  Head == Other,
  only(A, B, OA), only(B, A, OB),
  gensym(z, S),
  flatten([A, S], Body),
  X = (Head <- Body), Y = (S <- OA), Z = (S <- OB).

% Q2.2
absorption(R1, R2, X, R2) :-
  R1 = (Head <- A),
  R2 = (Other <- B),
  Head \== Other,
  only(A, B, OA),
  X = (Head <- [Other|OA]).

% Q2.3
identification(R1, R2, R2, Y) :-
  R1 = (Head <- A),
  R2 = (Head <- B),
  only(B, A, OB),
  length(OB, 1),
  nth0(0, OB, Name),
  only(A, B, OA),
  Y = (Name <- OA).

% Q2.4
dichotomisation(R1, R2, X, Y, Z, W) :-
  R1 = (Head <- A),
  R2 = (Other <- B),
  Other == not(Head),
  both(A, B, I), only(A, B, OA), only(B, A, OB),
  gensym(z, S),
  X = (Head <- [S|I]), Y = (Other <- [not(S)|I]), Z = (S <- OA), W = (not(S) <- OB).

% Q2.5
truncation(R1, R2, X) :-
  R1 = (Head <- A),
  R2 = (Head <- B),
  both(A, B, I),
  X = (Head <- I).
