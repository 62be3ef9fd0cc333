theta_subsumes(General, Specific) :-
    \+ \+ ( copy_term(General, (Head :- Body)),
            numbervars(Specific, 0, _),
            Specific = (Head :- Literals),
            all_among(Body, Literals) ).

all_among([], _).
all_among([Literal|Rest], Literals) :-
    member(Literal, Literals),
    all_among(Rest, Literals).

reduce_clause((Head :- Body), Reduced) :-
    (   select(_, Body, Shorter),
        theta_subsumes((Head :- Body), (Head :- Shorter))
    ->  reduce_clause((Head :- Shorter), Reduced)
    ;   Reduced = (Head :- Body)
    ).

lgg((Head1 :- Body1), (Head2 :- Body2), (Head :- Body)) :-
    pairs(Body1, Body2, Lefts, Rights),
    generalise_all([Head1|Lefts], [Head2|Rights], [Head|Body], [], _).

pairs([], _, [], []).
pairs([Literal|Rest], Others, Lefts, Rights) :-
    pairs(Rest, Others, Lefts0, Rights0),
    partners(Others, Literal, Lefts0, Rights0, Lefts, Rights).

partners([], _, Lefts, Rights, Lefts, Rights).
partners([Other|Others], Literal, Lefts0, Rights0, Lefts, Rights) :-
    (   same_functor_as(Literal, Other)
    ->  partners(Others, Literal, [Literal|Lefts0], [Other|Rights0], Lefts, Rights)
    ;   partners(Others, Literal, Lefts0, Rights0, Lefts, Rights)
    ).

% The table has seen(Left, Right, Variable) for each pair of terms that differ.
generalise(Left, Right, General, Table0, Table) :-
    (   same_functor_as(Left, Right)
    ->  Left =.. [Name|Lefts],
        Right =.. [_|Rights],
        generalise_all(Lefts, Rights, Arguments, Table0, Table),
        General =.. [Name|Arguments]
    ;   member(seen(Left, Right, General), Table0)
    ->  Table = Table0
    ;   Table = [seen(Left, Right, General)|Table0]
    ).

generalise_all([], [], [], Table, Table).
generalise_all([Left|Lefts], [Right|Rights], [General|Generals], Table0, Table) :-
    generalise(Left, Right, General, Table0, Table1),
    generalise_all(Lefts, Rights, Generals, Table1, Table).

same_functor_as(Left, Right) :-
    nonvar(Left),
    nonvar(Right),
    functor(Left, Name, Arity),
    functor(Right, Name, Arity).
