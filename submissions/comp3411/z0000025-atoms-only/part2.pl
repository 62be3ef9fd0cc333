% An invented student, z0000025.

:- op(300, xfx, <-).

% Everything is done on ordered sets.
parts(A, B, Both, OnlyA, OnlyB) :-
    sort(A, SA), sort(B, SB),
    ord_intersection(SA, SB, Both),
    ord_subtract(SA, SB, OnlyA),
    ord_subtract(SB, SA, OnlyB).

% Q2.1
intra_construction(X <- A, X <- B, X <- [New|Both], New <- OnlyA, New <- OnlyB) :-
    parts(A, B, Both, OnlyA, OnlyB),
    gensym(concept_, New).

% Q2.2
absorption(X <- A, Y <- B, X <- Body, Y <- Both) :-
    dif(X, Y),
    parts(A, B, Both, OnlyA, []),
    ord_add_element(OnlyA, Y, Body).

% Q2.3
identification(X <- A, X <- B, X <- [Y|Both], Y <- OnlyA) :-
    parts(A, B, Both, OnlyA, [Y]).

% Q2.4
dichotomisation(X <- A, not(X) <- B, X <- [New|Both], not(X) <- [not(New)|Both],
                New <- OnlyA, not(New) <- OnlyB) :-
    parts(A, B, Both, OnlyA, OnlyB),
    gensym(concept_, New).

% Q2.5
truncation(X <- A, X <- B, X <- Both) :-
    atom(X),
    parts(A, B, Both, _, _).
