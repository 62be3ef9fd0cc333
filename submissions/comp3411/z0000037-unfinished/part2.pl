% An invented student, z0000037.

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
    subset(B2, B1),
    subtract(B1, B2, Rest).

% Q2.3
identification(H <- B1, H <- B2, H <- B2, Y <- Rest) :-
    odd_one_out(B2, B1, Y),
    subtract(B1, B2, Rest).
