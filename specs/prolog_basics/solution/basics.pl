sumsq_even([], 0).
sumsq_even([N|Ns], Sum) :-
    sumsq_even(Ns, Rest),
    (   N mod 2 =:= 0
    ->  Sum is Rest + N * N
    ;   Sum = Rest
    ).

log_table([], []).
log_table([X|Xs], [[X, Log]|Rows]) :-
    Log is log(X),
    log_table(Xs, Rows).

paruns([], []).
paruns([N|Ns], Runs) :-
    paruns(Ns, Later),
    (   Later = [[Next|Run]|Others],
        N mod 2 =:= Next mod 2
    ->  Runs = [[N, Next|Run]|Others]
    ;   Runs = [[N]|Later]
    ).

eval(N, N) :- number(N).
eval(add(A, B), Value) :- eval(A, X), eval(B, Y), Value is X + Y.
eval(sub(A, B), Value) :- eval(A, X), eval(B, Y), Value is X - Y.
eval(mul(A, B), Value) :- eval(A, X), eval(B, Y), Value is X * Y.
eval(div(A, B), Value) :- eval(A, X), eval(B, Y), Value is X / Y.
