/*  An abductive interpreter, after Atzori, Mancarella and Turini, "Abduction in Classification
    Tasks", AI*IA 2003. It works on these facts:

        domain(Attribute, Values)       every atom Attribute = Value is abducible
        path(Number, Class, Tests)      the program: one rule for each path of the tree
        denial(Tests)                   the constraints: these tests may not all pass
        interval(Attribute, Value, Low, High)

    A test is Attribute = Value, or one_of(Attribute, Values). The values of a numeric
    attribute are intervals, with ends such as above(2.5), below(7) and none. What is given
    may have a number in place of its interval.

    ?- explain(['Outlook'='Sunny', 'Wind'='Strong'], Class, Delta).
    Class = 'Yes', Delta = ['Humidity'='Low'].
*/

:- encoding(utf8).
:- dynamic domain/2, path/3, denial/1, interval/4.

%   Delta is a minimal explanation of Class. Backtracking gives each once.
explain(Given, Class, Delta) :-
    maplist(as_atom, Given, Instance),
    consistent(Instance),
    path(_, Class, Tests),
    \+ ( member(Test, Tests), contradicted(Test, Instance) ),
    abduce(Tests, Instance, Delta).

%   The same, if the instance and Delta can also be made total without violating a denial.
explain_strongly(Given, Class, Delta) :-
    maplist(as_atom, Given, Instance),
    explain(Instance, Class, Delta),
    append(Instance, Delta, Atoms),
    findall(one_of(A, Values), ( domain(A, Values), once(constrained(A)) ), Tests),
    once(abduce(Tests, Atoms, _)).

%   Pass each test by what is known, or else by assuming an atom that keeps it consistent.
abduce([], _, []).
abduce([Test|Tests], Known, Delta) :-
    (   passes(Test, Known)
    ->  abduce(Tests, Known, Delta)
    ;   allows(Test, Atom),
        consistent([Atom|Known]),
        Delta = [Atom|More],
        abduce(Tests, [Atom|Known], More)
    ).

consistent(Atoms) :-
    \+ ( member(A = U, Atoms), member(A = V, Atoms), U \== V ),
    \+ ( denial(Tests), forall(member(Test, Tests), passes(Test, Atoms)) ).

passes(Test, Atoms) :-
    arg(1, Test, A),
    memberchk(A = V, Atoms),
    once(allows(Test, A = V)).

contradicted(Test, Atoms) :-
    arg(1, Test, A),
    memberchk(A = _, Atoms),
    \+ passes(Test, Atoms).

allows(A = V, A = V).
allows(one_of(A, Values), A = V) :- member(V, Values).

constrained(A) :- denial(Tests), member(Test, Tests), arg(1, Test, A).

as_atom(A = Given, A = V) :-
    (   number(Given), interval(A, V, Low, High), past(Given, Low), short_of(Given, High)
    ->  true
    ;   domain(A, Values), member(V, Values), format(atom(V), '~w', [Given])
    ->  true
    ;   domain_error(abducible, A = Given)
    ).

past(_, none).
past(X, above(N)) :- X > N.
past(X, below(N)) :- X >= N.

short_of(_, none).
short_of(X, above(N)) :- X =< N.
short_of(X, below(N)) :- X < N.
