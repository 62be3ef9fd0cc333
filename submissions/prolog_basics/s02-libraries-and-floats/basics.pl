% An invented student's work.

sumsq_even(L, S) :- aggregate_all(sum(X ** 2), (member(X, L), X /\ 1 =:= 0), S).

log_table(L, T) :- findall([X, Y], (member(X, L), Y is log10(X) / log10(e)), T).

paruns(L, Runs) :-
    findall(P-X, (member(X, L), P is abs(X rem 2)), Pairs),
    group_pairs_by_key(Pairs, Groups),
    pairs_values(Groups, Runs).

eval(E, V) :- arithmetic(E, A), V is A.

arithmetic(N, float(N)) :- number(N), !.
arithmetic(E, A) :-
    E =.. [Name|Parts],
    memberchk(Name-Op, [add-(+), sub-(-), mul-(*), (div)-(/)]),
    maplist(arithmetic, Parts, Terms),
    A =.. [Op|Terms].
