/*  Runs the learner. After you edit a file, start Prolog again.

        swipl learn.pl
        ?- learn(wobbly).
*/

:- use_module(learner/induce).
:- use_module(learner/language, [settle_language/0]).
:- use_module(learner/reporting, [listen/1, refuse/3]).
:- use_module(learner/settings).
:- use_module(learner/task).
:- use_module(new_tower).

:- dynamic loaded/1.

%!  learn(+Stem)
%   Print the theory that is learned from Stem.b, Stem.f and Stem.n.

learn(Stem) :-
    listen(show_warning),
    load_task(Stem, [], Examples),
    induce(Examples, Theory),
    forall(member(Head-Literals, Theory),
           ( Literals == [] -> portray_clause(Head) ; comma_list(Body, Literals), portray_clause((Head :- Body)) )).

show_warning(Event) :-
    (   Event = warning(Text) -> format('Warning: ~s~n', [Text]) ; true ).

%   The rest is what the checks call. All of it is about wobbly.b.

%!  examples(-Positives, -Negatives)

examples(Positives, Negatives) :-
    background,
    read_examples('wobbly.f', Positives),
    read_examples('wobbly.n', Negatives).

%!  learned(-Theory)
%   A list of clauses, or `told` if there was nothing to learn.

learned(Theory) :-
    examples(Positives, Negatives),
    theory(Positives, Negatives, Theory).

%!  learned_from(+Wobbly, +Steady, -Theory)
%   From these towers, in place of your examples.

learned_from(Wobbly, Steady, Theory) :-
    background,
    findall(wobbly(Tower), member(Tower, Wobbly), Positives),
    findall(wobbly(Tower), member(Tower, Steady), Negatives),
    forall(member(Example, Positives), check_example('wobbly.b', Example)),
    at_least(clauselength, 6, at_least(nodes, 20_000, theory(Positives, Negatives, Theory))).

%!  related(+Blocks, -Facts)
%   What your above/2 and heavier/2 say of the blocks of a new tower.

related(Blocks, Facts) :-
    background,
    with_tower(ilp_task, Blocks, call_with_inference_limit(findnsols(2000, Fact, relation(Fact), Found), 200_000, Result)),
    (   ( Result == inference_limit_exceeded ; length(Found, 2000) )
    ->  refuse('wobbly.b', 'above/2 or heavier/2 does not finish.', [])
    ;   sort(Found, Facts)
    ).

relation(Fact) :-
    ilp_task:part(new, A),
    (   Fact = above(A, _)
    ;   ilp_task:part(new, B), Fact = heavier(A, B)
    ),
    ilp_task:Fact.

background :-
    (   loaded(_) -> true ; catch(load_background('wobbly.b'), Error, true), assertz(loaded(Error)) ),
    loaded(Error),
    (   var(Error) -> true ; throw(Error) ).

theory(_, _, told) :-
    clause(ilp_task:wobbly(_), _, Clause),
    clause_property(Clause, file(_)),
    !.
theory(Positives, Negatives, Theory) :-
    settle_language,
    induce(Positives-Negatives, Clauses),
    findall((Head :- Literals), member(Head-Literals, Clauses), Theory).

at_least(Setting, Least, Goal) :-
    setting(Setting, Yours),
    Value is max(Yours, Least),
    setup_call_cleanup(change_setting(none, Setting, Value), once(Goal), change_setting(none, Setting, Yours)).
