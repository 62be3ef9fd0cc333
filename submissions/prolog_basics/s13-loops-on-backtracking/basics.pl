% An invented student's work.

sumsq_even([], 0).
sumsq_even([H|T], S) :- 0 is H mod 2, sumsq_even(T, R), S is R + H * H.
sumsq_even([H|T], S) :- 1 is H mod 2, sumsq_even(T, S).

log_table([], []).
log_table([H|T], [[H, L]|R]) :- L is log(H), log_table(T, R).
log_table(L, T) :- log_table([1|L], [_|T]), fail.

paruns([], []).
paruns([H|T], [[H|Run]|Runs]) :- P is H mod 2, take(P, T, Run, Rest), paruns(Rest, Runs).

take(P, [H|T], [H|Run], Rest) :- P =:= H mod 2, !, take(P, T, Run, Rest).
take(_, Rest, [], Rest).

eval(X, X) :- number(X).
eval(add(A, B), V) :- both(A, B, X, Y), V is X + Y.
eval(sub(A, B), V) :- both(A, B, X, Y), V is X - Y.
eval(mul(A, B), V) :- both(A, B, X, Y), V is X * Y.
eval(div(A, B), V) :- both(A, B, X, Y), V is X / Y.

both(A, B, X, Y) :- eval(A, X), eval(B, Y).
