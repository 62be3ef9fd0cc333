/*  Runs one call again in a meta-interpreter, to find the clause that a report should show.

    Only the rules in the workspace are interpreted. Everything else, and the goals inside a negation, a condition or a
    library's meta-call, is called as it is.
*/

:- module(grader_tracing, []).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- use_module(finding, [in_workspace/1]).

most_steps(20000).
deepest(300).
watched_depth(100).
most_inferences(1000000).
most_answers(25).

%!  explain(:Goal, +Outputs, +Right, -Finding)
%
%   Right lists the right values of the outputs, or is `unknown`. Finding is [Kind, File, Lines, Term], where Kind says
%   what the clauses that start on those lines did with the term: answer, another, failure, error, loop, cycle; or
%   unmatched, if no clause matches the term at all. It fails if there is nothing to say.

explain(Goal, Outputs, Right, [Kind, File, Lines, Plain]) :-
    nb_setval(grader_trace, trace(0, -1, none)),
    nb_setval(grader_watched, none),
    nb_setval(grader_last_proof, []),
    b_setval(grader_progress, 0),
    b_setval(grader_proof, []),
    most_inferences(Limit),
    catch(call_with_inference_limit(find(Goal, Outputs, Right, Found), Limit, _), grader_found(Found), true),
    !,
    nonvar(Found),
    Found = found(Kind, Which, Term),
    (   is_list(Which) -> Clauses = Which ; Clauses = [Which] ),
    Clauses = [First|_],
    clause_property(First, file(File)),
    findall(Line, ( member(Clause, Clauses), clause_property(Clause, line_count(Line)) ), Lines),
    strip_module(Term, _, Bare),
    copy_term_nat(Bare, Plain),
    acyclic_term(Plain).

find(Goal, Outputs, Right, Found) :-
    most_answers(Most),
    Answering = ( top(Goal, Clause), rules_used(Clause, Rules), leave_if_wrong(Outputs, Right, Rules, Goal) ),
    once(findnsols(Most, Outputs-found(answer, Rules, Goal), Answering, Answers)),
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

%   The clause, with the other rules of its predicate that the proof used. Any of them may be the faulty one.
rules_used(Clause, [Clause|Others]) :-
    b_getval(grader_proof, Proof),
    sort(Proof, Used),
    clause_property(Clause, predicate(Predicate)),
    findall(Other,
            ( member(Other, Used),
              Other \== Clause,
              clause_property(Other, predicate(Predicate)),
              \+ clause_property(Other, fact) ),
            Others).

%   A wrong answer after a right one is put down to the clause at which their proofs part.
leave_if_wrong(Outputs, Right, Rules, Goal) :-
    b_getval(grader_proof, Backwards),
    reverse(Backwards, Proof),
    nb_getval(grader_last_proof, Last),
    (   ( \+ is_list(Right) ; member(Answer, Right), Answer =@= Outputs )
    ->  nb_setval(grader_last_proof, Proof)
    ;   first_difference(Last, Proof, Clause)
    ->  throw(grader_found(found(another, Clause, Goal)))
    ;   throw(grader_found(found(answer, Rules, Goal)))
    ).

first_difference([Old|Olds], [New|News], Clause) :-
    (   Old == New -> first_difference(Olds, News, Clause) ; Clause = New ).

%   Clause is the one by which the goal succeeded. If that is no single call, it is the first that the goal entered.
top(Module:Goal, Clause) :-
    (   is_interpreted(Module:Goal, Home)
    ->  enter(Home:Goal, 0, [], Clause)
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
    in_workspace(File),
    \+ ( member(Property, [tabled, ssu, meta_predicate(_)]), predicate_property(Home:Goal, Property) ),
    !.

%   Callers has caller(Start, Clause, Goal) for each clause that is being solved, the innermost first.
enter(Module:Goal, Depth, Callers, Clause) :-
    Deeper is Depth + 1,
    prolog_current_choice(Choice),
    clause(Module:Goal, Body, Clause),
    b_getval(grader_proof, Proof),
    b_setval(grader_proof, [Clause|Proof]),
    nb_getval(grader_trace, trace(Start, _, _)),
    solve(Body, in(Module, Clause, Choice, Deeper, Start, Callers)).

solve(Goal, In) :-
    var(Goal),
    !,
    step(call(Goal), In).
solve(true, _) :- !.
solve(!, in(_, _, Choice, _, _, _)) :-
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
    In = in(Module, Clause, _, Depth, Start, Outer),
    Callers = [caller(Start, Clause, Goal)|Outer],
    nb_getval(grader_trace, Trace),
    Trace = trace(Steps, _, _),
    most_steps(MostSteps),
    deepest(Deepest),
    (   ( ( Steps > MostSteps ; Depth > Deepest ), is_interpreted(Module:Goal, _) ; Steps > 2 * MostSteps )
    ->  leave_loop(Callers, Steps)
    ;   Next is Steps + 1,
        nb_setarg(1, Trace, Next)
    ),
    b_getval(grader_progress, Before),
    Progress is Before + 1,
    b_setval(grader_progress, Progress),
    (   (   is_interpreted(Module:Goal, Home) -> descend(Home:Goal, Depth, Callers) ; called(Goal, In) )
    *-> true
    ;   arg(2, Trace, Furthest),
        Progress > Furthest,
        nb_setarg(2, Trace, Progress),
        nb_setarg(3, Trace, found(failure, Clause, Goal)),
        fail
    ).

%   The clause that does not end is the innermost that has been running for half of the time.
leave_loop(Callers, Steps) :-
    member(caller(Start, Clause, Goal), Callers),
    ( Start =< Steps / 2 ; last(Callers, caller(Start, _, _)) ),
    throw(grader_found(found(loop, Clause, Goal))).

%   A goal that meets itself again before it has given any answer can only do so for ever. One deep goal is watched.
descend(Goal, Depth, Callers) :-
    (   watched_depth(Depth)
    ->  nb_setval(grader_watched, Goal),
        (   enter(Goal, Depth, Callers, _) *-> nb_setval(grader_watched, none) ; nb_setval(grader_watched, none), fail )
    ;   nb_getval(grader_watched, Watched),
        Goal =@= Watched
    ->  Callers = [caller(_, Caller, _)|_],
        throw(grader_found(found(cycle, Caller, Goal)))
    ;   enter(Goal, Depth, Callers, _)
    ).

called(Goal, in(Module, Clause, _, _, _, _)) :-
    catch(Module:Goal, Ball, stopped(Ball, Clause, Goal)).

stopped(Ball, Clause, Goal) :-
    (   ( Ball == inference_limit_exceeded ; subsumes_term(error(resource_error(_), _), Ball) )
    ->  throw(grader_found(found(loop, Clause, Goal)))
    ;   throw(grader_found(found(error, Clause, Goal)))
    ).
