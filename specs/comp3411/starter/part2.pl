% COMP3411 Assignment 2, Part 2
% Name:
% zID:

:- op(300, xfx, <-).

% Given: name what the clauses for two different heads have in common.
%
% ?- inter_construction(x <- [b,c,d,e], y <- [a,b,d,f], X, Y, Z).
% X = x<-[c,e,z1], Y = y<-[a,f,z1], Z = z1<-[b,d].

inter_construction(Head1 <- Body1, Head2 <- Body2, Head1 <- New1, Head2 <- New2, Z <- Common) :-
    Head1 \== Head2,
    intersection(Body1, Body2, Common),
    subtract(Body1, Common, Own1),
    subtract(Body2, Common, Own2),
    gensym(z, Z),
    append(Own1, [Z], New1),
    append(Own2, [Z], New2).

% Q2.1  intra_construction(+Clause1, +Clause2, -X, -Y, -Z)

% Q2.2  absorption(+Clause1, +Clause2, -X, -Y)

% Q2.3  identification(+Clause1, +Clause2, -X, -Y)

% Q2.4  dichotomisation(+Clause1, +Clause2, -X, -Y, -Z, -W)

% Q2.5  truncation(+Clause1, +Clause2, -X)
