:- consult('world.pl').

prized(T) :-
    part(T, A),
    material(A, M),
    (   M == glass -> on(A, B), material(B, wood)
    ;   M == paper, weight(A, W), lighter_below(A, W)
    ).

lighter_below(A, W) :- on(A, B), ( weight(B, V), V < W -> true ; lighter_below(B, W) ).
