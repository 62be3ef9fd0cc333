/*  Which modes a clause's body may use, and what is likely to be a slip in the declarations. */

:- module(ilp_language, [settle_language/0, usable_mode/3, is_recursive/1, leave_out/1, left_out/1, defined_at/2]).

:- use_module(modes).
:- use_module(reporting).

:- dynamic recursive/1, left_out/1.

%!  settle_language
%   Call it once the task has been read.

settle_language :-
    forall(target(Target), mark_recursive(Target)),
    forall(( target(Target), \+ determination(Target, _, _) ),
           warn(none, '~q has no determinations, so every modeb declaration is used.', [Target])),
    forall(body_mode(Predicate, _, Place), check_mode(Predicate, Place)),
    forall(( determination(Target, Predicate, Place), target(Target), \+ body_mode(Predicate, _, _) ),
           warn(Place, '~q has a determination but no modeb declaration, so it is not used.', [Predicate])).

check_mode(Name/Arity, Place) :-
    functor(Goal, Name, Arity),
    (   \+ predicate_property(ilp_task:Goal, defined)
    ->  warn_once(mode(Name/Arity), Place, '~q has a mode but no definition, so it is not used.', [Name/Arity]),
        leave_out(Name/Arity)
    ;   \+ target(Name/Arity),
        \+ ( target(Target), allowed(Target, Name/Arity) )
    ->  warn_once(mode(Name/Arity), Place, '~q has a mode but no determination, so it is not used.', [Name/Arity])
    ;   true
    ).

%!  usable_mode(+Target, -Predicate, -Mode)
%   Recursive modes come first, so that a recursive clause wins a tie with one that unrolls it.

usable_mode(Target, Predicate, Mode) :-
    (   body_mode(Predicate, Mode, _), recursive(Predicate)
    ;   body_mode(Predicate, Mode, _), \+ recursive(Predicate)
    ),
    allowed(Target, Predicate),
    \+ left_out(Predicate).

%   With no determinations, every modeb declaration is allowed.
allowed(Target, Predicate) :-
    (   determination(Target, _, _) -> once(determination(Target, Predicate, _)) ; true ).

leave_out(Predicate) :-
    assertz(left_out(Predicate)).

%!  is_recursive(+Literal)
%   What it proves depends on the theory: it calls a target, perhaps by way of the background knowledge.

is_recursive(Literal) :-
    recursive(Predicate),
    calls(Literal, Predicate),
    !.

mark_recursive(Predicate) :-
    recursive(Predicate),
    !.
mark_recursive(Predicate) :-
    assertz(recursive(Predicate)),
    forall(( background_rule(Head, Body), calls(Body, Predicate), predicate_of(Head, Caller) ),
           mark_recursive(Caller)).

background_rule(Head, Body) :-
    current_predicate(_, ilp_task:Head),
    \+ predicate_property(ilp_task:Head, imported_from(_)),
    predicate_property(ilp_task:Head, number_of_rules(Rules)),
    Rules > 0,
    clause(ilp_task:Head, Body).

calls(Goal, Predicate) :-
    callable(Goal),
    (   predicate_of(Goal, Predicate)
    ;   predicate_property(system:Goal, meta_predicate(_)),
        arg(_, Goal, Inner),
        calls(Inner, Predicate)
    ),
    !.

%!  defined_at(+Goal, -Place)

defined_at(Goal, File:Line) :-
    \+ predicate_property(ilp_task:Goal, imported_from(_)),
    predicate_property(ilp_task:Goal, file(File)),
    predicate_property(ilp_task:Goal, line_count(Line)),
    !.
defined_at(Goal, Place) :-
    predicate_of(Goal, Predicate),
    (   body_mode(Predicate, _, Place) -> true ; Place = none ).
