/*  Loaded once in the fork server, so that Prolog indexes its loader and its library there. */

:- set_module(base(system)).
:- op(700, xfx, ~>).

warm([], [] ~> []).
warm([X|Xs], Ys ~> Zs) :-
    (   X \== [] -> append([X], Xs, Ys) ; \+ memberchk(X, Xs) ),
    findall(Y, member(Y, Ys), Zs).

:- warm([a], _).
