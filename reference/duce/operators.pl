/*  Duce's six operators, each on two rules.

    After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987,
    in the two-rule form of UNSW's COMP3411.

    A rule is Head <- Body, where Body lists literals, none of them twice. A literal is a
    symbol or not(Symbol). The first two arguments of an operator are the rules that it is
    given, and the others are the rules that replace them. It answers once, or fails where it
    does not apply. None of them makes an empty body.

    ?- intra_construction(x <- [b,c,d,e], x <- [a,b,d,f], X, Y, Z).
    X = x<-[b,d,z1], Y = z1<-[c,e], Z = z1<-[a,f].
*/

:- op(300, xfx, <-).

%   Name what the rules for two different heads have in common.
inter_construction(H1 <- B1, H2 <- B2, H1 <- New1, H2 <- New2, Z <- Common) :-
    H1 \== H2,
    split(B1, B2, Common, Own1, Own2),
    Common \== [],
    invent([H1, H2, B1, B2], Z),
    append(Own1, [Z], New1),
    append(Own2, [Z], New2).

%   Merge two rules for one head, and name the ways in which they differ.
intra_construction(H <- B1, H <- B2, H <- New, Z <- Own1, Z <- Own2) :-
    split(B1, B2, Common, Own1, Own2),
    Common \== [], Own1 \== [], Own2 \== [],
    invent([H, B1, B2], Z),
    append(Common, [Z], New).

%   Where one body contains the other rule's whole body, put that rule's head in its place.
absorption(First, Second, H <- New, Y <- Shorter) :-
    either_order(First, Second, H <- Longer, Y <- Shorter),
    H \== Y,
    split(Longer, Shorter, _, Rest, []),
    !,
    list_to_set([Y|Rest], New).

%   Where one rule has a single literal of its own, define it by what the other has instead.
%   If both have, the second rule is kept.
identification(First, Second, H <- Kept, Y <- Rest) :-
    either_order(First, Second, H <- Other, H <- Kept),
    split(Other, Kept, Common, Rest, [Y]),
    Common \== [], Rest \== [],
    !.

%   Name what tells a rule for H from a rule for not(H).
dichotomisation(First, Second, H <- Pos, not(H) <- Neg, Z <- OwnPos, not(Z) <- OwnNeg) :-
    either_order(First, Second, H <- B1, not(H) <- B2),
    !,
    split(B1, B2, Common, OwnPos, OwnNeg),
    Common \== [], OwnPos \== [], OwnNeg \== [],
    invent([H, B1, B2], Z),
    append(Common, [Z], Pos),
    append(Common, [not(Z)], Neg).

%   Keep only what two rules for one head have in common.
truncation(H <- B1, H <- B2, H <- Common) :-
    split(B1, B2, Common, _, _),
    Common \== [].

%   The literals in both bodies, those only in the first, and those only in the second.
split(B1, B2, Common, Own1, Own2) :-
    intersection(B1, B2, Common),
    subtract(B1, Common, Own1),
    subtract(B2, Common, Own2).

either_order(A, B, A, B).
either_order(A, B, B, A).

%   The next of z1, z2, ... that does not occur in Used. reset_gensym(z) starts again.
invent(Used, Z) :-
    repeat,
    gensym(z, Z),
    \+ sub_term(Z, Used),
    !.
