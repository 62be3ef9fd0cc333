/*  The training examples. They are numbered from 0, positives first, and a set of them is an integer's bits. */

:- module(ilp_examples, [store_examples/4, example/2, positive/1, example_in/3, examples_where/4]).

:- dynamic example/2, positive/1.
:- meta_predicate examples_where(+, ?, 0, -).

%!  store_examples(+Positives, +Negatives, -PositiveSet, -NegativeSet)

store_examples(Positives, Negatives, PositiveSet, NegativeSet) :-
    retractall(example(_, _)),
    retractall(positive(_)),
    store(Positives, 0, Middle),
    store(Negatives, Middle, End),
    forall(( example(Number, Example), Number < Middle ), assertz(positive(Example))),
    PositiveSet is (1 << Middle) - 1,
    NegativeSet is (1 << End) - 1 - PositiveSet.

store([], End, End).
store([Example|Examples], Number, End) :-
    assertz(example(Number, Example)),
    Next is Number + 1,
    store(Examples, Next, End).

example_in(Set, Number, Example) :-
    example(Number, Example),
    getbit(Set, Number) =:= 1.

%!  examples_where(+Set, ?Example, :Condition, -Subset)

examples_where(Set, Example, Condition, Subset) :-
    findall(Number, ( example_in(Set, Number, Example), once(Condition) ), Numbers),
    bits(Numbers, 0, Subset).

bits([], Set, Set).
bits([Number|Numbers], Set0, Set) :-
    Set1 is Set0 \/ 1 << Number,
    bits(Numbers, Set1, Set).
