/*  Runs one case under the limit on inferences, and writes its line of the reply. */

:- module(grader_calling, [new_budget/3, within_budget/4, is_spent/1, run_case/4, write_error/2, silence/0]).
:- set_module(base(system)).

:- use_module(library(apply), [maplist/3]).
:- use_module(library(memfile)).
:- use_module(messages).

:- set_prolog_flag(optimise, true).     % Arithmetic is compiled, in this file only.

%!  new_budget(+Inferences, +Seconds, -Budget)
%
%   Budget is budget(Full, Current, RanAway, ForRepeats, Seconds), and serves one batch. After a batch's
%   first runaway its other cases get a small limit, so that a loop costs moments and the cases that it
%   spares are still seen. If the runaway came only on backtracking, a first answer may still take the full
%   limit. Looking past repeated answers may take the full limit once for a probe, and then the small one.

new_budget(Limit, Seconds, budget(Limit, Limit, none, Limit, Seconds)).

:- dynamic left_for_repeats/2.
:- meta_predicate within_budget(+, +, -, 0).

%!  within_budget(+Budget, +Probe, -Own, :Batch)
%
%   Run a batch with its own copy of the budget, less what the probe's earlier batches spent on repeats.

within_budget(Budget, Probe, Own, Batch) :-
    duplicate_term(Budget, Own),
    (   retract(left_for_repeats(Probe, Before)) -> nb_setarg(4, Own, Before) ; true ),
    once(Batch),
    arg(4, Own, Left),
    assertz(left_for_repeats(Probe, Left)).

is_spent(Budget) :-
    arg(3, Budget, spent).

small_limit(Budget, Small) :-
    arg(1, Budget, Full),
    Small is max(Full // 500, min(Full, 2000)).

%!  run_case(+Call, +MaxAnswers, +Budget, +Out)

run_case(Call, MaxAnswers, Budget, Out) :-
    Call = call(Goal, Outputs, Printed),
    Budget = budget(Full, Limit, RanAway, _, Seconds),
    (   Printed == true -> capture(Capture) ; Capture = none ),
    Seen = seen(0, none, 0, 0, 0, 0, Capture),
    statistics(inferences, Start),
    catch(answers(Goal, Outputs, Start, Limit, MaxAnswers, Budget, Seen, Out, Found), Ball, raised(Ball, Found)),
    (   Seen = seen(_, _, 0, _, _, _, _) -> Ending = Found ; after_repeats(Found, MaxAnswers, Seen, Budget, Ending) ),
    Seen = seen(Count, Trie, _, _, _, _, _),
    (   Trie == none -> true ; trie_destroy(Trie) ),
    (   Ending = runaway(_), RanAway == on_backtracking, Count == 0
    ->  new_budget(Full, Seconds, Retry),
        run_case(Call, MaxAnswers, Retry, Out),
        (   arg(3, Retry, at_once) -> nb_setarg(3, Budget, at_once) ; true )
    ;   write_printed(Seen, Out),
        write_ending(Ending, Out),
        (   Ending = runaway(Resource) -> cut_budget(Resource, Count, Budget) ; true )
    ).

cut_budget(Resource, Found, Budget) :-
    arg(3, Budget, Before),
    small_limit(Budget, Small),
    nb_setarg(2, Budget, Small),
    (   Resource == memory, Before \== none -> After = spent
    ;   Found > 0, Before \== at_once -> After = on_backtracking
    ;   After = at_once
    ),
    nb_setarg(3, Budget, After).

%   Seen is seen(Count, Answers, Repeats, FirstRepeat, LastRepeat, Clock, Capture). Answers is a trie. The first
%   and last repeat are counts of inferences, and Clock is the processor time at the first.
%   The inferences are counted as well as limited, because catch(_, _, true) swallows the limit.
answers(Goal, Outputs, Start, Limit, MaxAnswers, Budget, Seen, Out, Ending) :-
    call_with_inference_limit(Goal, Limit, Result),
    statistics(inferences, Now),
    (   ( Result == inference_limit_exceeded ; Now - Start > Limit )
    ->  Ending = runaway(inferences(Limit))
    ;   plain_answer(Outputs, Answer),
        (   Result == !
        ->  write_answer(Answer, Seen, Out),
            Ending = done
        ;   is_new(Answer, Seen)
        ->  write_answer(Answer, Seen, Out),
            flush_output(Out),
            arg(1, Seen, Count),
            Count >= MaxAnswers,
            Ending = more
        ;   enough_repeats(Now, MaxAnswers, Seen, Budget),
            Ending = more
        )
    ),
    !.
answers(_, _, Start, Limit, _, _, _, _, Ending) :-
    statistics(inferences, Now),
    (   Now - Start > Limit -> Ending = runaway(inferences(Limit)) ; Ending = done ).

is_new(Answer, Seen) :-
    (   arg(2, Seen, none) -> trie_new(Trie), nb_setarg(2, Seen, Trie) ; arg(2, Seen, Trie) ),
    trie_insert(Trie, Answer).

%   An answer that comes from ever deeper takes time but no inferences, so the clock is watched too.
enough_repeats(Now, MaxAnswers, Seen, Budget) :-
    Seen = seen(_, _, Before, First, _, Clock, _),
    Repeats is Before + 1,
    nb_setarg(3, Seen, Repeats),
    nb_setarg(5, Seen, Now),
    (   Before == 0
    ->  nb_setarg(4, Seen, Now),
        milliseconds(Time),
        nb_setarg(6, Seen, Time),
        fail
    ;   Repeats =:= MaxAnswers,
        prolog_current_choice(Choice),
        resumes_at_repeat(Choice)
    ->  true
    ;   Repeats /\ 15 =:= 0,
        Repeats >= MaxAnswers,
        Budget = budget(_, _, _, Allowed, Seconds),
        (   Now - First > Allowed -> true ; milliseconds(Time), Time - Clock > Seconds * 1000 / 8 ),
        nb_setarg(4, Budget, 0)
    ).

%   Unlike a float, an integer is kept by nb_setarg/3 without pinning all that is on the stack.
milliseconds(Time) :-
    statistics(cputime, Seconds),
    Time is truncate(Seconds * 1000).

%   Whether the work's newest choice is repeat/0, which backtracking never gets past.
resumes_at_repeat(Choice) :-
    prolog_choice_attribute(Choice, frame, Frame),
    prolog_frame_attribute(Frame, predicate_indicator, Predicate),
    strip_module(Predicate, Module, Name/_),
    (   Name == repeat
    ->  true
    ;   ( Module == grader_calling ; memberchk(Name, [call_with_inference_limit, '$inference_limit_true']) )
    ->  prolog_choice_attribute(Choice, parent, Older),
        resumes_at_repeat(Older)
    ).

%   A call that was still repeating its answers when it reached a limit is not taken for a loop.
after_repeats(Found, MaxAnswers, seen(Count, _, Repeats, First, Last, _, _), Budget, Ending) :-
    statistics(inferences, Now),
    arg(4, Budget, Allowed),
    small_limit(Budget, Small),
    Left is max(Allowed - (Now - First), Small),
    nb_setarg(4, Budget, Left),
    (   Found = runaway(_), Count + Repeats >= MaxAnswers, 20 * (Last - First) > Now - First
    ->  nb_setarg(4, Budget, Small),
        Ending = more
    ;   Ending = Found
    ).

%   An answer is the list of outputs, or `Outputs :- Constraints`, or an atom that says why it cannot be written.
plain_answer(Outputs, Answer) :-
    (   \+ acyclic_term(Outputs)
    ->  Answer = '(a cyclic term)'
    ;   ground(Outputs)
    ->  sized(Outputs, Answer)
    ;   copy_term(Outputs, Plain, Goals),
        maplist(unqualified, Goals, Constraints),
        (   Constraints == [] -> sized(Plain, Answer) ; plain_constraints((Plain :- Constraints), Answer) )
    ).

plain_constraints(Term, Answer) :-
    (   acyclic_term(Term) -> sized(Term, Answer) ; Answer = '(a cyclic term)' ).

sized(Term, Answer) :-
    (   '$term_size'(Term, 50000, _) -> Answer = Term ; Answer = '(a term too large to show)' ).

%   A frozen goal names its module too.
unqualified(Qualified, Constraint) :-
    strip_module(Qualified, _, Goal),
    (   Goal =.. [Name, Condition, Delayed], memberchk(Name, [freeze, when])
    ->  strip_module(Delayed, _, Plain),
        Constraint =.. [Name, Condition, Plain]
    ;   Constraint = Goal
    ).

write_answer(Answer, Seen, Out) :-
    write_printed(Seen, Out),
    (   atom(Answer) -> write(Out, Answer) ; write_canonical(Out, Answer) ),
    put_char(Out, '\t'),
    arg(1, Seen, Before),
    Count is Before + 1,
    nb_setarg(1, Seen, Count).

raised(Ball, runaway(memory)) :-
    subsumes_term(error(resource_error(_), _), Ball),
    !.
raised(Ball, error(Ball)).

write_ending(Ending, Out) :-
    (   atom(Ending)
    ->  format(Out, '~a~n', [Ending])
    ;   ending_text(Ending, Word, Text),
        format(Out, '~a ~s~n', [Word, Text])
    ),
    flush_output(Out).

%!  write_error(+Ball, +Out)

write_error(Ball, Out) :-
    write_ending(error(Ball), Out).

ending_text(runaway(memory), runaway, "it ran out of memory").
ending_text(runaway(inferences(Limit)), runaway, Text) :-
    format(string(Text), 'it was still running after ~D inferences', [Limit]).
ending_text(error(Ball), error, Text) :-
    exception_text(Ball, Text).

%!  silence
%
%   Discard what is printed from now on.

silence :-
    open_null_stream(Null),
    set_stream(Null, alias(user_error)),
    print_to(Null).

%   stream_property/2 finds a stream by a standard alias only if it also has one of its own.
print_to(Stream) :-
    flag(grader_streams, Number, Number + 1),
    atom_concat(grader_output_, Number, Alias),
    set_stream(Stream, alias(Alias)),
    set_stream(Stream, alias(user_output)),
    set_output(Stream).

capture(capture(File, Stream)) :-
    new_memory_file(File),
    open_memory_file(File, write, Stream, [encoding(utf8)]),
    print_to(Stream).

%   What was printed goes before the first answer, or before the ending if there is none.
write_printed(Seen, Out) :-
    (   arg(7, Seen, capture(File, Stream))
    ->  nb_setarg(7, Seen, none),
        silence,
        catch(close(Stream), _, true),
        setup_call_cleanup(open_memory_file(File, read, In), read_string(In, 100000, Text), close(In)),
        free_memory_file(File),
        format(Out, '>~k\t', [Text])
    ;   true
    ).
