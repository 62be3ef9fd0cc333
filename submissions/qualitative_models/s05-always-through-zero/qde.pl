%   Qualitative models, Part 1. An invented student's work.

number_of(neg, -1).  number_of(zero, 0).  number_of(pos, 1).
rate_of(dec, -1).    rate_of(std, 0).     rate_of(inc, 1).

% Q1
sign_sum(A, B, C) :- number_of(A, X), number_of(B, Y), number_of(C, Z), adds(X, Y, Z).

adds(X, Y, _) :- X * Y < 0, !.
adds(X, Y, Z) :- sign(X + Y) =:= sign(Z).

% Q2
look(State, Name, Magnitude, Rate) :- memberchk(val(Name, Magnitude, Way), State), rate_of(Way, Rate).

holds(const(X), S) :- look(S, X, _, 0).
holds(deriv(X, Y), S) :- look(S, X, _, DX), look(S, Y, MY, _), DX =:= sign(MY).
holds(m_plus(X, Y, Pairs), S) :- monotonic(1, X, Y, Pairs, S).
holds(m_minus(X, Y, Pairs), S) :- monotonic(-1, X, Y, Pairs, S).
holds(minus(X, Y, Pairs), S) :- monotonic(-1, X, Y, [[0, 0]|Pairs], S).
holds(add(X, Y, Z, Triples), S) :-
    look(S, X, MX, DX), look(S, Y, MY, DY), look(S, Z, MZ, DZ),
    adds(DX, DY, DZ),
    forall(member([A, B, C], [[0, 0, 0]|Triples]), adds(MX - A, MY - B, MZ - C)).
holds(mult(X, Y, Z), S) :-
    look(S, X, MX, DX), look(S, Y, MY, DY), look(S, Z, MZ, DZ),
    sign(MX * MY) =:= sign(MZ),
    adds(MY * DX, MX * DY, DZ).

monotonic(Slope, X, Y, Pairs, S) :-
    look(S, X, MX, DX), look(S, Y, MY, DY),
    DX =:= Slope * DY,
    forall(member([A, B], [[0, 0]|Pairs]), sign(MX - A) =:= Slope * sign(MY - B)).

% Q3
guess(range(Name, Low, High), val(Name, Magnitude, Way)) :- between(Low, High, Magnitude), rate_of(Way, _).

accepts(Model, Hidden, State) :-
    maplist(guess, Hidden, Guesses),
    append(Guesses, State, Whole),
    forall(member(Constraint, Model), holds(Constraint, Whole)), !.

% Q4
genmodel(Candidates, States, Kept) :-
    findall(C, (member(C, Candidates), forall(member(S, States), holds(C, S))), Kept).

% Q5
u_tube([deriv(la, fba), deriv(lb, fab), minus(fab, fba, []), add(lb, gap, la, []), m_plus(gap, fab, [[0, 0]])]).
