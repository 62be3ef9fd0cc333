/*  Learns a theory from STEM.b, STEM.f and STEM.n by covering, as Progol does.

        ?- load_task(trains, [nodes=1000], Examples), induce(Examples, Theory).

    Take the first positive example that is not covered: the seed. Build its bottom clause. Search for the best clause
    that subsumes it. Add that clause to the theory, set aside the positives that it covers, and start again.
*/

:- module(ilp_induce, [load_task/3, induce/2]).

:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(bottom).
:- use_module(coverage, [forget_proofs/0]).
:- use_module(examples).
:- use_module(language).
:- use_module(modes).
:- use_module(proving).
:- use_module(reporting).
:- use_module(search).
:- use_module(settings).
:- use_module(task).

:- dynamic learned/3.                   % Head, Literals, the reference of the clause in ilp_task

%!  load_task(+Stem, +Settings, -Positives-Negatives)
%   Settings is a list of Name=Value, which take the place of those in the file.

load_task(Stem, Settings, Positives-Negatives) :-
    forall(member(inferences=Limit, Settings), change_setting(none, inferences, Limit)),
    atom_concat(Stem, '.b', Background),
    load_background(Background),
    forall(member(Name=Value, Settings), change_setting(none, Name, Value)),
    training_examples(Stem, Positives, Negatives),
    settle_language.

%!  induce(+Positives-Negatives, -Theory)
%   Theory is a list of Head-Literals. It is also left in the module ilp_task, where it can be called, until the next run.

induce(PositiveList-NegativeList, Theory) :-
    forall(retract(learned(_, _, Reference)), erase(Reference)),
    forget_proofs,
    store_examples(PositiveList, NegativeList, AllPositives, Negatives),
    warn_of_contradictions(Negatives),
    not_yet_proved(AllPositives, Positives),
    cover(Positives, Negatives, first, Failed),
    % A recursive clause covers nothing until it has a base case, and that may have come from a later seed.
    (   allows_recursion -> cover(Failed, Negatives, second, _) ; true ),
    drop_needless_facts,
    findall(Head-Literals, ( target(Name/Arity), functor(Head, Name, Arity), learned(Head, Literals, _) ), Theory).

%   cover(+Positives, +Negatives, +Pass, -Failed): Failed are the seeds that no clause was found for.
cover(0, _, _, 0) :-
    !.
cover(Positives, Negatives, Pass, Failed) :-
    Number is lsb(Positives),
    example(Number, Seed),
    best_clause(Seed, Positives-Negatives, Found, Tried),
    (   Found = found(Head, Literals, Covered, Wrong)
    ->  add_to_theory(Head, Literals),
        set_aside(Covered, Positives, Left),
        Failed = Others,
        Outcome = clause(Head-Literals, Covered, Wrong)
    ;   (   Pass == first, setting(minpos, 1) -> add_to_theory(Seed, []) ; true ),
        Left is Positives xor (1 << Number),
        Outcome = none
    ),
    report(searched(Seed, Tried, Outcome, Left)),
    cover(Left, Negatives, Pass, Others),
    (   Outcome == none -> Failed is Others \/ 1 << Number ; true ).

%   A clause has to score more than the seed itself would, as a fact.
best_clause(Seed, Positives-AllNegatives, Found, Tried) :-
    setting(i, Layers),
    setting(clauselength, Longest),
    Reach is min(Layers, Longest - 1),
    findall(Bottom, bottom_clause(Seed, Reach, Bottom), Bottoms),
    (   theory_is_recursive -> Recursion = true ; Recursion = false ),
    (   allows_recursion
    ->  examples_where(AllNegatives, Example, \+ proves(Example), Negatives)
    ;   Negatives = AllNegatives
    ),
    setting(evalfn, Function),
    score(Function, 1-0, 1, AsFact),
    search_each(Bottoms, Recursion, Positives-Negatives, best(AsFact, none), best(_, Found), Tried).

search_each([], _, _, Best, Best, 0).
search_each([Bottom|Bottoms], Recursion, Examples, Best0, Best, Tried) :-
    search(Bottom, Recursion, Examples, Best0, Best1, Here),
    search_each(Bottoms, Recursion, Examples, Best1, Best, Elsewhere),
    Tried is Here + Elsewhere.

add_to_theory(Head, Literals) :-
    conjunction(Literals, Body),
    assertz(ilp_task:(Head :- Body), Reference),
    assertz(learned(Head, Literals, Reference)).

set_aside(Covered, Positives, Left) :-
    Rest is Positives /\ \Covered,
    (   theory_is_recursive -> examples_where(Rest, Example, \+ follows_from_a_rule(Example), Left) ; Left = Rest ).

follows_from_a_rule(Example) :-
    learned(Example, [Literal|Literals], _),
    conjunction([Literal|Literals], Body),
    proves(Body).

allows_recursion :-
    target(Target),
    usable_mode(Target, _, mode(_, Goal, _, _, _)),
    is_recursive(Goal),
    !.

theory_is_recursive :-
    learned(_, Literals, _),
    member(Literal, Literals),
    is_recursive(Literal),
    !.

%   A seed that was kept as a fact may be covered by a clause that was found later. The facts that stay go first,
%   so that a recursive call meets its base case before it goes deeper.
drop_needless_facts :-
    findall(Fact-Reference-Record, ( clause(learned(Fact, [], Reference), true, Record), ground(Fact) ), Facts),
    reverse(Facts, LastFirst),
    forall(member(Fact-Reference-Record, LastFirst),
           (   erase(Reference),
               erase(Record),
               (   proves(Fact) -> true ; asserta(ilp_task:Fact, Kept), asserta(learned(Fact, [], Kept)) )
           )).

not_yet_proved(Positives, Left) :-
    examples_where(Positives, Example, \+ proves(Example), Left),
    Proved is popcount(Positives) - popcount(Left),
    (   Proved > 0
    ->  warn(none, 'the background knowledge alone proves ~D of the positive examples, so they teach nothing.', [Proved])
    ;   true
    ).

warn_of_contradictions(Negatives) :-
    forall(( example_in(Negatives, _, Example), positive(Example), term_text(Example, Text) ),
           warn_once(contradiction, none, '~s is both a positive and a negative example.', [Text])).
