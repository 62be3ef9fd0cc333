:- ['world.pl'].
:- set(i, 3), set(clauselength, 5), set(verbosity, 0).

:- modeh(1, wobbly(+t)).
:- modeb(*, part(+t, -b)).
:- modeb(*, above(+b, -b)).
:- modeb(*, on(+b, -b)).
:- modeb(*, material(+b, #m)).
:- modeb(*, heavier(+b, +b)).

:- table above/2.
above(X, Z) :- above(X, Y), on(Y, Z).
above(X, Y) :- on(X, Y).

heavier(X, Y) :- weight(Y, B), weight(X, A), \+ A =< B.
