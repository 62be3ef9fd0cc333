/*  Runs one call again in a meta-interpreter, to find the clause that a report should show.

    Only the rules in the workspace are interpreted. Everything else, and the goals inside a negation, a condition or a
    library's meta-call, is called as it is.
*/

:- module(grader_tracing, []).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, member/2]).

most_steps(20000).
deepest(300).
watched_depth(100).
most_inferences(1000000).
most_answers(25).

%!  explain(:Goal, +Outputs, +Right, -Finding)
%
%   Right lists the right values of the outputs, or is `unknown`. Finding is [Kind, File, Line, Term], where Kind says
%   what the clause that starts on that line did with the term: answer, failure, error, loop, cycle; or unmatched, if no clause
%   matches the term at all. It fails if there is nothing to say.

explain(Goal, Outputs, Right, [Kind, File, Line, Plain]) :-
    nb_setval(grader_trace, trace(0, -1, none)),
    nb_setval(grader_watched, none),
    b_setval(grader_progress, 0),
    most_inferences(Limit),
    catch(call_with_inference_limit(find(Goal, Outputs, Right, Found), Limit, _), grader_found(Found), true),
    !,
    nonvar(Found),
    Found = found(Kind, Clause, Term),
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(Line)),
    strip_module(Term, _, Bare),
    copy_term_nat(Bare, Plain),
    acyclic_term(Plain).

find(Goal, Outputs, Right, Found) :-
    most_answers(Most),
    Answering = ( top(Goal, Clause), leave_if_wrong(Outputs, Right, Clause, Goal) ),
    once(findnsols(Most, Outputs-found(answer, Clause, Goal), Answering, Answers)),
    (   Answers == []
    ->  furthest_failure(Goal, Found)
    ;   is_list(Right),
        member(Missing, Right),
        \+ ( member(Given-_, Answers), Given =@= Missing )
    ->  nb_setval(grader_trace, trace(0, -1, none)),
        Outputs = Missing,
        \+ top(Goal, _),
        furthest_failure(Goal, Found)
    ;   Answers = [_-Found|_]
    ).

leave_if_wrong(Outputs, Right, Clause, Goal) :-
    (   is_list(Right), \+ ( member(Answer, Right), Answer =@= Outputs )
    ->  throw(grader_found(found(answer, Clause, Goal)))
    ;   true
    ).

%   Clause is the one by which the goal succeeded. If that is no single call, it is the first that the goal entered.
top(Module:Goal, Clause) :-
    (   is_interpreted(Module:Goal, Home)
    ->  enter(Home:Goal, 0, Clause)
    ;   Goal = phrase(Rule, Words), callable(Rule), \+ is_list(Rule)
    ->  Rule =.. Parts,
        append(Parts, [Words, []], All),
        Call =.. All,
        top(Module:Call, Clause)
    ;   Goal = (First, Rest), \+ is_interpreted(Module:First, _)
    ->  call(Module:First),
        top(Module:Rest, Clause)
    ;   Goal = (First, Rest)
    ->  top(Module:First, Clause),
        call(Module:Rest)
    ).

furthest_failure(Module:Goal, Found) :-
    nb_getval(grader_trace, trace(_, _, Furthest)),
    (   Furthest \== none
    ->  Found = Furthest
    ;   is_interpreted(Module:Goal, Home),
        functor(Goal, Name, Arity),
        functor(Any, Name, Arity),
        nth_clause(Home:Any, 1, First),
        Found = found(unmatched, First, Goal)
    ).

is_interpreted(Module:Goal, Home) :-
    callable(Goal),
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)),
    predicate_property(Home:Goal, file(File)),
    sub_atom(File, _, _, _, '/student-folder/'),
    \+ ( member(Property, [tabled, ssu, meta_predicate(_)]), predicate_property(Home:Goal, Property) ),
    !.

enter(Module:Goal, Depth, Clause) :-
    Deeper is Depth + 1,
    prolog_current_choice(Choice),
    clause(Module:Goal, Body, Clause),
    solve(Body, in(Module, Clause, Choice, Deeper)).

solve(Goal, In) :-
    var(Goal),
    !,
    step(call(Goal), In).
solve(true, _) :- !.
solve(!, in(_, _, Choice, _)) :-
    !,
    prolog_cut_to(Choice).
solve((First, Second), In) :-
    !,
    solve(First, In),
    solve(Second, In).
solve((If -> Then ; Else), In) :-
    !,
    (   called(If, In) -> solve(Then, In) ; solve(Else, In) ).
solve((If *-> Then ; Else), In) :-
    !,
    (   called(If, In) *-> solve(Then, In) ; solve(Else, In) ).
solve((Either ; Or), In) :-
    !,
    (   solve(Either, In) ; solve(Or, In) ).
solve((If -> Then), In) :-
    !,
    (   step(If, In) -> solve(Then, In) ).
solve(Goal, In) :-
    step(Goal, In).

%   The failure that counts is the first of those that came after the most steps on the way to them.
step(Goal, In) :-
    In = in(Module, Clause, _, Depth),
    nb_getval(grader_trace, Trace),
    Trace = trace(Steps, _, _),
    most_steps(MostSteps),
    deepest(Deepest),
    (   ( Steps > MostSteps ; Depth > Deepest ), is_interpreted(Module:Goal, _)
    ->  throw(grader_found(found(loop, Clause, Goal)))
    ;   Steps > 2 * MostSteps
    ->  throw(grader_found(found(loop, Clause, Goal)))
    ;   Next is Steps + 1,
        nb_setarg(1, Trace, Next)
    ),
    b_getval(grader_progress, Before),
    Progress is Before + 1,
    b_setval(grader_progress, Progress),
    (   (   is_interpreted(Module:Goal, Home) -> descend(Home:Goal, Depth, Clause) ; called(Goal, In) )
    *-> true
    ;   arg(2, Trace, Furthest),
        Progress > Furthest,
        nb_setarg(2, Trace, Progress),
        nb_setarg(3, Trace, found(failure, Clause, Goal)),
        fail
    ).

%   A goal that meets itself again before it has given any answer can only do so for ever. One deep goal is watched.
descend(Goal, Depth, Caller) :-
    (   watched_depth(Depth)
    ->  nb_setval(grader_watched, Goal),
        (   enter(Goal, Depth, _) *-> nb_setval(grader_watched, none) ; nb_setval(grader_watched, none), fail )
    ;   nb_getval(grader_watched, Watched),
        Goal =@= Watched
    ->  throw(grader_found(found(cycle, Caller, Goal)))
    ;   enter(Goal, Depth, _)
    ).

called(Goal, in(Module, Clause, _, _)) :-
    catch(Module:Goal, Ball, stopped(Ball, Clause, Goal)).

stopped(Ball, Clause, Goal) :-
    (   ( Ball == inference_limit_exceeded ; subsumes_term(error(resource_error(_), _), Ball) )
    ->  throw(grader_found(found(loop, Clause, Goal)))
    ;   throw(grader_found(found(error, Clause, Goal)))
    ).
