:- [world].

:- set(clauselength, 5).

:- modeh(1, wobbly(+tower)).
:- modeb(*, part(+tower, -block)).
:- modeb(1, on(+block, -block)).
:- modeb(*, above(+block, -block)).
:- modeb(1, heavier(+block, +block)).
:- modeb(1, material(+block, #material)).

:- determination(wobbly/1, part/2).
:- determination(wobbly/1, on/2).
:- determination(wobbly/1, above/2).
:- determination(wobbly/1, heavier/2).
:- determination(wobbly/1, material/2).

above(A, B) :- on(A, B).
above(A, B) :- on(A, C), above(C, B).

heavier(A, B) :- weight(A, X), weight(B, Y), X > Y.
