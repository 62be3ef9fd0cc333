% An invented student, z0000012.

:- op(300, xfx, <-).

% Q2.1
intra_construction(H <- B1, H <- B2, H <- Merged, Z <- R1, Z <- R2) :-
    intersection(B1, B2, Common),
    subtract(B1, Common, R1),
    subtract(B2, Common, R2),
    gensym(z, Z),
    append(Common, [Z], Merged).

% Q2.2
absorption(H1 <- B1, H2 <- B2, H1 <- [H2|Rest], H2 <- B2) :-
    H1 \= H2,
    msort(B2, Wanted),
    deal(B1, Taken, Rest),
    msort(Taken, Wanted).

deal([], [], []).
deal([X|Xs], [X|Ys], Zs) :- deal(Xs, Ys, Zs).
deal([X|Xs], Ys, [X|Zs]) :- deal(Xs, Ys, Zs).

% Q2.3
identification(H <- B1, H <- B2, H <- B2, Y <- Rest) :-
    subtract(B2, B1, [Y]),
    subtract(B1, B2, Rest).

% Q2.4
dichotomisation(H <- B1, not(H) <- B2, H <- P, not(H) <- N, Z <- R1, not(Z) <- R2) :-
    intersection(B1, B2, Common),
    subtract(B1, Common, R1),
    subtract(B2, Common, R2),
    gensym(z, Z),
    append(Common, [Z], P),
    append(Common, [not(Z)], N).

% Q2.5
truncation(H <- B1, H <- B2, H <- Common) :-
    intersection(B1, B2, Common).
