%   The model answer.

tree_rules(Tree, Rules) :-
    findall(rule(Class, Body), path(Tree, Class, Body), Rules).

path(leaf(Class), Class, []).
path(node(Attribute, Branches), Class, [Atom|Body]) :-
    member(Value-Subtree, Branches),
    Atom =.. [Attribute, Value],
    path(Subtree, Class, Body).

consistent(Atoms, Denials) :-
    \+ ( member(One, Atoms), member(Other, Atoms), clash(One, Other) ),
    \+ ( member(Denial, Denials), subset(Denial, Atoms) ).

clash(One, Other) :-
    One =.. [Attribute, U],
    Other =.. [Attribute, V],
    U \== V.

explanations(Rules, Denials, Instance, Class, Deltas) :-
    findall(Delta, explanation(Rules, Denials, Instance, Class, Delta), Found),
    sort(Found, Distinct),
    exclude(has_smaller(Distinct), Distinct, Deltas).

explanation(Rules, Denials, Instance, Class, Delta) :-
    member(rule(Class, Body), Rules),
    subtract(Body, Instance, Lacking),
    append(Instance, Lacking, Atoms),
    consistent(Atoms, Denials),
    sort(Lacking, Delta).

has_smaller(Deltas, Delta) :-
    member(Other, Deltas),
    Other \== Delta,
    subset(Other, Delta).

classify(_, Denials, Instance, inconsistent) :-
    \+ consistent(Instance, Denials),
    !.
classify(Rules, Denials, Instance, Verdict) :-
    findall(Class, explanation(Rules, Denials, Instance, Class, _), Found),
    sort(Found, Classes),
    verdict(Classes, Verdict).

verdict([], no_class).
verdict([Class], class(Class)).
verdict([One, Other|More], ambiguous([One, Other|More])).

smallest_change(Rules, Domains, Denials, Instance, Class, Change) :-
    findall(Size-New,
            (   maplist(atom_over, Domains, Total),
                explanation(Rules, Denials, Total, Class, _),
                subtract(Total, Instance, New),
                length(New, Size)
            ),
            Changes),
    keysort(Changes, [_-Change|_]).

atom_over(Attribute-Values, Atom) :-
    member(Value, Values),
    Atom =.. [Attribute, Value].
