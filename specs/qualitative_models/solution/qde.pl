%   The model answer to Part 1.

sign_sum(zero, B, B).
sign_sum(pos, B, pos) :- member(B, [zero, pos]).
sign_sum(neg, B, neg) :- member(B, [zero, neg]).
sign_sum(A, B, C) :- opposite(A, B), A \== zero, member(C, [neg, zero, pos]).

opposite(neg, pos).
opposite(zero, zero).
opposite(pos, neg).

sign_product(zero, _, zero).
sign_product(pos, B, B).
sign_product(neg, B, C) :- opposite(B, C).

%   Which side of a landmark a variable is on.
side(State, Name, Landmark, Sign) :-
    member(val(Name, Magnitude, _), State),
    compare(Order, Magnitude, Landmark),
    member(Order-Sign, [(<)-neg, (=)-zero, (>)-pos]).

direction(State, Name, Sign) :-
    member(val(Name, _, Direction), State),
    member(Direction-Sign, [dec-neg, std-zero, inc-pos]).

holds(const(X), State) :-
    direction(State, X, zero).
holds(deriv(X, Y), State) :-
    direction(State, X, Sign),
    side(State, Y, 0, Sign).
holds(m_plus(X, Y, Pairs), State) :-
    related(=, [X, Y], Pairs, State).
holds(m_minus(X, Y, Pairs), State) :-
    related(opposite, [X, Y], Pairs, State).
holds(minus(X, Y, Pairs), State) :-
    related(opposite, [X, Y], [[0, 0]|Pairs], State).
holds(add(X, Y, Z, Triples), State) :-
    related(sign_sum, [X, Y, Z], [[0, 0, 0]|Triples], State).
holds(mult(X, Y, Z), State) :-
    maplist(side(State), [X, Y, Z], [0, 0, 0], [SX, SY, SZ]),
    sign_product(SX, SY, SZ),
    maplist(direction(State), [X, Y, Z], [DX, DY, DZ]),
    sign_product(SY, DX, A),
    sign_product(SX, DY, B),
    sign_sum(A, B, DZ).

%   The relation holds among the variables' directions, and among their sides of all corresponding values.
related(Relation, Names, Corresponding, State) :-
    maplist(direction(State), Names, Directions),
    apply(Relation, Directions),
    forall(member(Landmarks, Corresponding),
           ( maplist(side(State), Names, Landmarks, Sides), apply(Relation, Sides) )).

accepts(Model, [], State) :-
    forall(member(Constraint, Model), holds(Constraint, State)).
accepts(Model, [range(Name, Low, High)|Hidden], State) :-
    between(Low, High, Magnitude),
    member(Direction, [dec, std, inc]),
    accepts(Model, Hidden, [val(Name, Magnitude, Direction)|State]).

genmodel(Candidates, States, Kept) :-
    include(always(States), Candidates, Kept).

always(States, Constraint) :-
    forall(member(State, States), holds(Constraint, State)).

u_tube([deriv(la, fba), deriv(lb, fab), minus(fab, fba, []), add(lb, d, la, []), m_plus(d, fab, [[0, 0]])]).
