% No findall for the tree, and generate-and-test for the explanations. Everything comes out backwards.
:- use_module(library(ordsets)).

tree_rules(T, Rs) :- walk(T, [], [], Rs).

walk(leaf(C), Path, Rs, [rule(C, Path)|Rs]).
walk(node(_, []), _, Rs, Rs).
walk(node(A, [V-T|Bs]), Path, Rs0, Rs) :-
    X =.. [A, V], walk(T, [X|Path], Rs0, Rs1), walk(node(A, Bs), Path, Rs1, Rs).

consistent(Atoms, Denials) :-
    list_to_ord_set(Atoms, Set),
    maplist([X, A]>>functor(X, A, _), Set, Names),
    is_set(Names),
    forall(member(D, Denials), ( member(X, D), \+ memberchk(X, Set) )).

part([], []).
part([X|Xs], [X|Ys]) :- part(Xs, Ys).
part([_|Xs], Ys) :- part(Xs, Ys).

explains(Rules, Denials, E, C, D) :-
    append(D, E, All), consistent(All, Denials), member(rule(C, B), Rules), subset(B, All), !.

explanations(Rules, Denials, E, C, Deltas) :-
    (   setof(D, minimal(Rules, Denials, E, C, D), Ds) -> reverse(Ds, Deltas) ; Deltas = [] ).

minimal(Rules, Denials, E, C, D) :-
    member(rule(C, B), Rules), sort(0, @>, B, Sorted), part(Sorted, D),
    explains(Rules, Denials, E, C, D),
    \+ ( select(_, D, Less), explains(Rules, Denials, E, C, Less) ).

classify(Rules, Denials, E, V) :-
    consistent(E, Denials), !,
    findall(C, ( member(rule(C, _), Rules), explanations(Rules, Denials, E, C, [_|_]) ), Cs),
    sort(0, @>, Cs, Set), say(Set, V).
classify(_, _, _, inconsistent).

say([], no_class) :- !.
say([C], class(C)) :- !.
say(Cs, ambiguous(Cs)).

total([], T, T).
total([A-Vs|Ds], T0, T) :- reverse(Vs, Rs), member(V, Rs), X =.. [A, V], total(Ds, [X|T0], T).

smallest_change(Rules, Domains, Denials, E, C, Change) :-
    aggregate_all(min(N, D),
        ( total(Domains, [], T), explains(Rules, Denials, T, C, []), subtract(T, E, D), length(D, N) ),
        min(_, Change)).
