/*  The search for the best clause that subsumes a bottom clause: branch and bound, shorter clauses first.

    A clause is refined by a later literal of the bottom clause whose inputs it has bound. A refinement covers no
    more than its parent. So the best that it can do is to keep the positives and lose every negative, and a clause
    that would not win even then is dropped.

    node(Test, Body, Parts, Bound, Later, Positives, Negatives)
        Body is the literals, last first, and Parts its independent parts (see coverage.pl). Bound is the set of
        variables that it binds, and Later the literals that may follow. Until the node is measured, Positives and
        Negatives are its parent's, and Test says which of them it keeps.

    best(Score, Found)
        Found is none or found(Head, Body, Positives, Negatives).
*/

:- module(ilp_search, [search/6, score/4]).

:- use_module(library(lists), [append/3, reverse/2]).
:- use_module(coverage).
:- use_module(language).
:- use_module(settings).

:- set_prolog_flag(optimise, true).

%!  search(+Bottom, +Recursion, +Positives-Negatives, +Best0, -Best, -Tried)
%   Recursion is true if the theory so far is recursive. Tried is the number of clauses that were considered.

search(bottom(literal(Head, Inputs, Outputs), Literals), Recursion, Positives-Negatives, Best0, Best, Tried) :-
    Given is Inputs \/ Outputs,
    limits(Limits),
    Goal = goal(Head, Given, Outputs, Limits),
    (   Recursion == true -> Test = theory(Head, []) ; Test = part(Head, []) ),
    Root = node(Test, [], [], Inputs, Literals, Positives, Negatives),
    consider(Root, 1, Goal, Best0, Best1),
    setting(nodes, Nodes),
    Budget is Nodes - 1,
    deepen([Root], 1, Goal, Budget-Best1, Left-Best),
    Tried is Budget + 1 - Left.

limits(limits(Function, Noise, MinPos, MinAcc)) :-
    setting(evalfn, Function),
    setting(noise, Noise),
    setting(minpos, MinPos),
    setting(minacc, MinAcc).

%   The nodes are all the clauses of one length that were tried. The best of them are refined first.
deepen(Nodes, Length, Goal, Budget-Best, End) :-
    setting(clauselength, Longest),
    (   Nodes \== [], Length < Longest, Budget > 0
    ->  Longer is Length + 1,
        measure(Nodes, Length, Goal, Best, Scored),
        sort(1, @>=, Scored, Parents),
        refine_each(Parents, Longer, Goal, Children, Budget-Best, State),
        deepen(Children, Longer, Goal, State, End)
    ;   End = Budget-Best
    ).

measure([], _, _, _, []).
measure([node(Test, Body, Parts, Bound, Later, Positives0, Negatives0)|Nodes], Length, Goal, Best, Scored) :-
    Goal = goal(_, _, _, limits(Function, _, _, _)),
    Longer is Length + 1,
    (   Later \== [],
        may_cover(Test, Positives0, Possible),
        could_win(Possible, Longer, Goal, Best),
        covers(Test, Possible, Positives),
        could_win(Positives, Longer, Goal, Best),
        covers(Test, Negatives0, Negatives)
    ->  P is popcount(Positives),
        N is popcount(Negatives),
        score(Function, P-N, Length, Score),
        Scored = [Score-node(Test, Body, Parts, Bound, Later, Positives, Negatives)|Rest]
    ;   Scored = Rest
    ),
    measure(Nodes, Length, Goal, Best, Rest).

refine_each([], _, _, [], State, State).
refine_each([_-Parent|Parents], Length, Goal, Children, Budget-Best, End) :-
    Parent = node(_, _, _, _, Later, Positives, _),
    (   could_win(Positives, Length, Goal, Best)
    ->  refine(Later, Parent, Length, Goal, Children, Others, Budget-Best, State)
    ;   Children = Others,
        State = Budget-Best
    ),
    refine_each(Parents, Length, Goal, Others, State, End).

refine([], _, _, _, Children, Children, State, State).
refine([Literal|Later], Parent, Length, Goal, Children, Others, Budget-Best0, End) :-
    Literal = literal(_, Inputs, _),
    Parent = node(_, _, _, Bound, _, _, _),
    (   Budget =:= 0
    ->  Children = Others,
        End = Budget-Best0
    ;   Inputs /\ Bound =:= Inputs
    ->  child(Parent, Literal, Later, Goal, Child),
        consider(Child, Length, Goal, Best0, Best),
        Children = [Child|Rest],
        Less is Budget - 1,
        refine(Later, Parent, Length, Goal, Rest, Others, Less-Best, End)
    ;   refine(Later, Parent, Length, Goal, Children, Others, Budget-Best0, End)
    ).

child(node(ParentTest, Body, Parts0, Bound0, _, Positives, Negatives), literal(Literal, Inputs, Outputs), Later,
      goal(Head, Given, _, _), node(Test, [Literal|Body], Parts, Bound, Later, Positives, Negatives)) :-
    Bound is Bound0 \/ Outputs,
    Own is (Inputs \/ Outputs) /\ \Given,
    join(Parts0, Own, Variables, Joined, Apart),
    Parts = [Variables-[Literal|Joined]|Apart],
    (   ( ParentTest = theory(_, _) ; is_recursive(Literal) )
    ->  Test = theory(Head, [Literal|Body])
    ;   Test = part(Head, [Literal|Joined])
    ).

%   A new literal makes one part of all those with which it shares a variable.
join([], Variables, Variables, [], []).
join([Set-Literals|Parts], Own, Variables, Joined, Apart) :-
    (   Set /\ Own =:= 0
    ->  Apart = [Set-Literals|Rest],
        join(Parts, Own, Variables, Joined, Rest)
    ;   append(Literals, Rest, Joined),
        Both is Set \/ Own,
        join(Parts, Both, Variables, Rest, Apart)
    ).

%   Most clauses cover too many negatives, and a few proofs show it. So the negatives come first.
consider(node(Test, Body, _, Bound, _, Positives0, Negatives0), Length, Goal, Best0, Best) :-
    Goal = goal(Head, _, Outputs, limits(Function, Noise, _, MinAcc)),
    Best0 = best(ToBeat, _),
    (   Outputs /\ Bound =:= Outputs,
        may_cover(Test, Positives0, Possible),
        could_win(Possible, Length, Goal, Best0),
        covers(Test, Negatives0, Noise, Negatives),
        N is popcount(Negatives),
        N =< Noise,
        covers(Test, Possible, Positives),
        could_win(Positives, Length, Goal, Best0),
        P is popcount(Positives),
        P / (P + N) >= MinAcc,
        score(Function, P-N, Length, Score),
        Score > ToBeat
    ->  reverse(Body, InOrder),
        Best = best(Score, found(Head, InOrder, Positives, Negatives))
    ;   Best = Best0
    ).

could_win(Positives, Length, goal(_, _, _, limits(Function, _, MinPos, _)), best(ToBeat, _)) :-
    P is popcount(Positives),
    P >= MinPos,
    score(Function, P-0, Length, Score),
    Score > ToBeat.

%!  score(+Function, +P-N, +Length, -Score)
%   Of a clause of Length literals, with its head, that covers P positives and N negatives.

score(coverage,    P-N, _,      Score) :- Score is P - N.
score(compression, P-N, Length, Score) :- Score is P - N - Length + 1.
score(laplace,     P-N, _,      Score) :- Score is (P + 1) / (P + N + 2).
