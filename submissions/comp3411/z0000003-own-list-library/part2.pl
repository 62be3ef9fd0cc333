% An invented student, z0000003.

:- op(300, xfx, <-).

/* No library predicates: these take the place of the library's own. */
member(X, [X|_]).
member(X, [_|T]) :- member(X, T).

append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).

subtract([], _, []).
subtract([H|T], L, R) :- member(H, L), subtract(T, L, R).
subtract([H|T], L, [H|R]) :- \+ member(H, L), subtract(T, L, R).

shared(A, B, S) :- subtract(A, B, D), subtract(A, D, S).

% Q2.1
intra_construction(C <- L1, C <- L2, C <- L, N <- D1, N <- D2) :-
	shared(L1, L2, S), subtract(L1, S, D1), subtract(L2, S, D2),
	gensym(z, N), append(S, [N], L).

% Q2.2
absorption(C1 <- L1, C2 <- L2, C1 <- L, C2 <- L2) :-
	not(C1 = C2), subtract(L2, L1, []), subtract(L1, L2, D), append(D, [C2], L).

% Q2.3
identification(C <- L1, C <- L2, C <- L2, N <- D) :-
	subtract(L2, L1, Own), Own = [N], subtract(L1, L2, D).

% Q2.4
dichotomisation(C <- L1, not(C) <- L2, C <- P, not(C) <- Q, N <- D1, not(N) <- D2) :-
	shared(L1, L2, S), subtract(L1, S, D1), subtract(L2, S, D2),
	gensym(z, N), append(S, [N], P), append(S, [not(N)], Q).

% Q2.5
truncation(C <- L1, C <- L2, C <- S) :- shared(L2, L1, S).
