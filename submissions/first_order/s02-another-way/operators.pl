theta_subsumes(General, Specific) :-
    copy_term(General, (H :- B)),
    copy_term(Specific, (H2 :- B2)),
    term_variables(H2-B2, Vs),
    foldl([V, N, M]>>(V = skolem(N), M is N + 1), Vs, 0, _),
    H = H2,
    maplist(in(B2), B).

in(List, Item) :- member(Item, List).

reduce_clause((H :- B), (H :- R)) :-
    reverse(B, Backwards),
    keep(Backwards, H, [], R).

keep([], _, Kept, Kept).
keep([L|Ls], H, Kept, R) :-
    append(Ls, Kept, Rest),
    (   theta_subsumes((H :- [L|Rest]), (H :- Rest)) -> keep(Ls, H, Kept, R) ; keep(Ls, H, [L|Kept], R) ).

lgg((H1 :- B1), (H2 :- B2), General) :-
    findall(I-J, (nth1(I, B1, X), nth1(J, B2, Y), functor(X, F, N), functor(Y, F, N)), Places),
    maplist(both(B1, B2), Places, Xs, Ys),
    term_subsumer([H1|Xs], [H2|Ys], [H|B]),
    reduce_clause((H :- B), General).

both(B1, B2, I-J, X, Y) :- nth1(I, B1, X), nth1(J, B2, Y).
