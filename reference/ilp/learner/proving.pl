/*  Calls to the background knowledge, which may loop or raise an error. */

:- module(ilp_proving, [attempt/3, stop_slow_proofs/0, proves/1, answers/3, blame/1, conjunction/2]).

:- use_module(library(lists), [member/2]).
:- use_module(language).
:- use_module(modes).
:- use_module(reporting).
:- use_module(settings).

:- meta_predicate attempt(0, +, -).

%!  attempt(:Goal, +Inferences, -Outcome)
%   Outcome is true, false, stopped or raised(Error).

attempt(Goal, Inferences, Outcome) :-
    flag(ilp_attempts, Count, Count + 1),
    (   catch(call_with_inference_limit(Goal, Inferences, Result), Error, true)
    ->  (   nonvar(Error)
        ->  raised(Error, Outcome)
        ;   Result == inference_limit_exceeded
        ->  Outcome = stopped
        ;   Outcome = true
        )
    ;   Outcome = false
    ).

raised(inference_limit_exceeded, _) :-  % It is the limit of whoever called the learner.
    !,
    throw(inference_limit_exceeded).
raised(error(resource_error(_), _), stopped) :- !.
raised(Error, raised(Error)).

%!  stop_slow_proofs
%   From now on, also stop a proof that waits, or loops with few inferences. It takes a thread, which a sandbox may
%   not allow, so it is left to the caller.

stop_slow_proofs :-
    setting(inferences, Limit),
    Seconds is max(1, Limit / 300_000),
    thread_self(Prover),
    thread_create(watch(Prover, Seconds), _, [detached(true)]).

%   Not library(time): with an alarm set, halt/0 can hang.
watch(Prover, Seconds) :-
    flag(ilp_attempts, Count, Count),
    sleep(Seconds),
    thread_signal(Prover, stop_if_still(Count)),
    watch(Prover, Seconds).

stop_if_still(Count) :-
    prolog_current_frame(Frame),
    (   flag(ilp_attempts, Count, Count), prolog_frame_attribute(Frame, parent_goal, attempt(_, _, _))
    ->  throw(error(resource_error(time), _))
    ;   true
    ).

%!  proves(+Goal)
%   The background knowledge and the theory so far prove it within the limit.

proves(Goal) :-
    setting(inferences, Limit),
    attempt(ilp_task:Goal, Limit, true).

%!  answers(+Recall, +Goal, -Answers)
%   There are none if Goal loops or raises an error. A predicate that loops is left out of the search from then
%   on: a theory that used it would loop too.

answers(Recall, Goal, Answers) :-
    setting(inferences, Limit),
    attempt(recalled(Recall, Goal, Found), Limit, Outcome),
    (   Outcome == true
    ->  Answers = Found
    ;   Answers = [],
        predicate_of(Goal, Predicate),
        (   target(Predicate) -> true ; complain(Outcome, Goal, Predicate, Limit) )
    ).

%   Returning an answer from a deep recursion takes time but no inferences, so the answers have a limit of their own.
recalled(*, Goal, Answers) :-
    !,
    once(findnsols(10_001, Goal, ilp_task:Goal, Answers)),
    (   length(Answers, 10_001) -> throw(error(resource_error(answers), _)) ; true ).
recalled(Recall, Goal, Answers) :- findnsols(Recall, Goal, ilp_task:Goal, Answers).

complain(stopped, Goal, Predicate, Limit) :-
    leave_out(Predicate),
    defined_at(Goal, Place),
    term_text(Goal, Call),
    warn_once(loop(Predicate), Place,
              '~q seems to loop, and is left out of the search: ~s passed the limit on inferences (~D), answers \c
               or time. Fix it, table it, or raise the setting `inferences`.', [Predicate, Call, Limit]).
complain(raised(Error), Goal, Predicate, _) :-
    defined_at(Goal, Place),
    term_text(Goal, Call),
    error_text(Error, Text),
    warn_once(error(Predicate), Place, '~s raised an error (~s). Clauses that raise errors are passed over.',
              [Call, Text]).

%!  blame(+Literals)
%   Their proof looped or raised an error. Run them one at a time, so that answers/3 names the one at fault.

blame(Literals) :-
    setting(inferences, Limit),
    Longer is 3 * Limit,
    attempt(one_at_a_time(Literals), Longer, _).

one_at_a_time([Literal|Literals]) :-
    predicate_of(Literal, Predicate),
    \+ left_out(Predicate),
    answers(*, Literal, Answers),
    member(Literal, Answers),
    one_at_a_time(Literals).

conjunction([], true).
conjunction([Literal|Literals], Goal) :-
    (   Literals == [] -> Goal = Literal ; Goal = (Literal, Rest), conjunction(Literals, Rest) ).
