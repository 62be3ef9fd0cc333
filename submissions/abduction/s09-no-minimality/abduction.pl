% Q1
tree_rules(Tree, Rules) :- findall(rule(C, B), branch(Tree, [], C, B), Rules).

branch(leaf(C), Path, C, Body) :- reverse(Path, Body).
branch(node(A, Branches), Path, C, Body) :-
    member(V-T, Branches),
    Test =.. [A, V],
    branch(T, [Test|Path], C, Body).

% Q2
consistent(Atoms, Denials) :-
    \+ two_values(Atoms),
    \+ violated(Atoms, Denials).

two_values(Atoms) :- member(X, Atoms), member(Y, Atoms), X \= Y, functor(X, A, 1), functor(Y, A, 1).

violated(Atoms, Denials) :- member(D, Denials), subset(D, Atoms).

% Q3
explanations(Rules, Denials, E, Class, Deltas) :-
    findall(D, candidate(Rules, Denials, E, Class, D), Ds),
    sort(Ds, Set),
    Minimal = Set,
    Deltas = Minimal.

candidate(Rules, Denials, E, Class, Delta) :-
    member(rule(Class, Body), Rules),
    subtract(Body, E, D),
    union(E, D, Both),
    consistent(Both, Denials),
    sort(D, Delta).

minimal(All, D) :- \+ ( member(S, All), S \= D, subset(S, D) ).

% Q4
classify(Rules, Denials, E, Verdict) :-
    findall(C, candidate(Rules, Denials, E, C, _), Cs),
    sort(Cs, Classes),
    (   \+ consistent(E, Denials) -> Verdict = inconsistent
    ;   Classes = [] -> Verdict = no_class
    ;   Classes = [Class] -> Verdict = class(Class)
    ;   Verdict = ambiguous(Classes)
    ).

% Q5
smallest_change(Rules, Domains, Denials, E, Class, Change) :-
    length(E, Most),
    between(0, Most, N),
    length(Change, N),
    changed(E, Domains, Change, New),
    consistent(New, Denials),
    member(rule(Class, Body), Rules),
    subset(Body, New),
    !.

changed([], _, [], []).
changed([X|Xs], Domains, Change, [X|New]) :- changed(Xs, Domains, Change, New).
changed([X|Xs], Domains, [Y|Change], [Y|New]) :-
    X =.. [A, Old],
    memberchk(A-Values, Domains),
    member(V, Values),
    V \= Old,
    Y =.. [A, V],
    changed(Xs, Domains, Change, New).
