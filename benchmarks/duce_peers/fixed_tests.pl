/*  The usual way to mark one submission: plunit, with 50 fixed tests.

    swipl -g run_tests -t halt part2.pl fixed_tests.pl cases.pl, where cases.pl holds 50 facts
    case(Goal, Outputs, Wanted). It has no sandbox and no limits, and writes no report.
*/

:- use_module(library(plunit)).
:- op(300, xfx, <-).

same_clause(Head <- Body, Head <- Wanted) :-
    permutation_of(Wanted, Body).

permutation_of([], []).
permutation_of([Literal|Literals], Body) :-
    selectchk(Literal, Body, Rest),
    permutation_of(Literals, Rest).

:- begin_tests(duce).

test(operator, forall(user:case(Goal, Outputs, Wanted))) :-
    once(user:Goal),
    maplist(user:same_clause, Outputs, Wanted).

:- end_tests(duce).
