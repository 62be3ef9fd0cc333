/*  Puts batches of cases to a student's predicates, and writes down what they answer.

    prepare/3 runs once, in the fork server. run/6 runs in a confined child, and writes lines.
    Those that start with # are about the run (see resuming.py and loading.py). Each of the others is one case:
    every answer followed by a tab, and then how the call ended. Output is flushed before student
    code runs again, so if the child is killed, the reply shows where.
*/

:- module(grader_harness, []).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(loader).
:- use_module(messages).

:- dynamic
    case/4,                             % Batch, Index, Goal, Outputs
    limit/2.                            % Name, Value

%!  prepare(+Limits, +Operators, +Cases)

prepare(Limits, Operators, Cases) :-
    set_prolog_gc_thread(false),        % A thread would not survive the fork.
    forall(member(limit(Name, Value), Limits), assertz(limit(Name, Value))),
    forall(member(op(Priority, Type, Name), Operators), op(Priority, Type, user:Name)),
    add_cases(Cases),
    % Not yall: once loaded it compiles lambdas, which then see other variables than autoloaded ones do.
    forall(member(Library, [aggregate, apply, dif, error, gensym, lists, occurs, ordsets, pairs]),
           use_module(library(Library), [])),
    limit(inferences, Inferences),
    prepare_loader(Inferences),
    tame_built_ins,
    silence,
    set_random(seed(0)),
    limit(stack_bytes, Bytes),
    set_prolog_flag(stack_limit, Bytes),
    garbage_collect_clauses,
    garbage_collect_atoms.

add_cases(Text) :-
    term_string(Batches, Text, [module(grader_harness)]),
    forall(( member(cases(Batch, Name, OutputCount, Cases), Batches), nth0(Index, Cases, Inputs) ),
           ( length(Outputs, OutputCount),
             append(Inputs, Outputs, Arguments),
             Goal =.. [Name|Arguments],
             assertz(case(Batch, Index, Goal, Outputs)) )).

%   These become errors, which cost one call and not the process.
tame_built_ins :-
    limit(wait_seconds, Longest),
    wrap_predicate(system:halt(_), grader, _, throw(error(grader(halt), _))),
    wrap_predicate(system:abort, grader, _, throw(error(grader(abort), _))),
    wrap_predicate(system:sleep(Time), grader, _,
                   ( Time > Longest -> throw(error(grader(sleep(Time)), _)) ; true )),
    % A forgotten trace or spy point must not wait for a key.
    leash(-all),
    visible(-all),
    set_prolog_flag(debug_on_error, false).

silence :-
    open_null_stream(Null),
    set_stream(Null, alias(user_output)),
    set_stream(Null, alias(user_error)),
    set_output(Null).

%!  run(+ReplyFile, +File, +TimeFactor, +SkippedLines, +ExtraCases, +Batches)

run(ReplyFile, File, TimeFactor, SkippedLines, ExtraCases, Batches) :-
    retract(limit(inferences, Usual)),
    Inferences is ceiling(Usual * TimeFactor),
    assertz(limit(inferences, Inferences)),
    open(ReplyFile, append, Out, [encoding(utf8), newline(posix)]),
    add_cases(ExtraCases),
    findall(Name, member(batch(_, Name, _, _), Batches), Names),
    load_work(File, Names, SkippedLines, Out, Module),
    forall(member(Batch, Batches), run_batch(Batch, Module, Out)),
    format(Out, '#finished~n', []),
    flush_output(Out).

run_batch(batch(Id, Name, From, MaxAnswers), FileModule, Out) :-
    format(Out, '#batch\t~d~n', [Id]),
    flush_output(Out),
    once(case(Id, _, First, _)),
    functor(First, Name, Arity),
    (   member(Module, [FileModule, user]),
        current_predicate(Module:Name/Arity)
    ->  limit(inferences, Limit),
        Budget = budget(Limit, Limit, none),
        (   case(Id, Index, Goal, Outputs),
            Index >= From,
            run_case(Module:Goal, Outputs, MaxAnswers, Budget, Out),
            arg(3, Budget, spent)
        ->  true
        ;   true
        )
    ;   defined_predicates(FileModule, Defined),
        format(Out, 'undefined ~k~n', [[Name, Arity, Defined]])
    ).

%   Budget is budget(Full, Current, RanAway). After a batch's first runaway its other cases get a
%   small limit, so that a loop costs moments and the cases that it spares are still seen. If the
%   runaway came only on backtracking, a first answer may still take the full limit.
run_case(Goal, Outputs, MaxAnswers, Budget, Out) :-
    Budget = budget(Full, Limit, RanAway),
    Count = count(0),
    statistics(inferences, Start),
    catch(answers(Goal, Outputs, Start, Limit, MaxAnswers, Count, Out, Ending), Ball, raised(Ball, Ending)),
    (   atom(Ending)
    ->  format(Out, '~a~n', [Ending]),
        flush_output(Out)
    ;   Ending = runaway(_), RanAway == on_backtracking, Count == count(0)
    ->  Retry = budget(Full, Full, none),
        run_case(Goal, Outputs, MaxAnswers, Retry, Out),
        (   arg(3, Retry, at_once) -> nb_setarg(3, Budget, at_once) ; true )
    ;   ending_text(Ending, Word, Text),
        format(Out, '~a ~s~n', [Word, Text]),
        flush_output(Out),
        cut_budget(Ending, Count, Budget)
    ).

cut_budget(error(_), _, _).
cut_budget(runaway(Resource), count(Found), Budget) :-
    Budget = budget(Full, _, Before),
    Small is max(Full // 500, min(Full, 2000)),
    nb_setarg(2, Budget, Small),
    (   Resource == memory, Before \== none -> After = spent
    ;   Found > 0, Before \== at_once -> After = on_backtracking
    ;   After = at_once
    ),
    nb_setarg(3, Budget, After).

%   The inferences are counted as well as limited, because catch(_, _, true) swallows the limit.
answers(Goal, Outputs, Start, Limit, MaxAnswers, Count, Out, Ending) :-
    call_with_inference_limit(Goal, Limit, Result),
    statistics(inferences, Now),
    (   ( Result == inference_limit_exceeded ; Now - Start > Limit )
    ->  Ending = runaway(inferences(Limit))
    ;   write_answer(Outputs, Out),
        (   Result == !
        ->  Ending = done
        ;   flush_output(Out),
            arg(1, Count, Before),
            Found is Before + 1,
            nb_setarg(1, Count, Found),
            Found >= MaxAnswers,
            Ending = more
        )
    ),
    !.
answers(_, _, Start, Limit, _, _, _, Ending) :-
    statistics(inferences, Now),
    (   Now - Start > Limit -> Ending = runaway(inferences(Limit)) ; Ending = done ).

write_answer(Outputs, Out) :-
    (   \+ acyclic_term(Outputs)
    ->  write(Out, '(a cyclic term)')
    ;   '$term_size'(Outputs, 50000, _)
    ->  (   ground(Outputs) -> Plain = Outputs ; copy_term_nat(Outputs, Plain) ),
        write_canonical(Out, Plain)
    ;   write(Out, '(a term too large to show)')
    ),
    put_char(Out, '\t').

raised(Ball, runaway(memory)) :-
    subsumes_term(error(resource_error(_), _), Ball),
    !.
raised(Ball, error(Ball)).

ending_text(runaway(memory), runaway, "it ran out of memory").
ending_text(runaway(inferences(Limit)), runaway, Text) :-
    format(string(Text), 'it was still running after ~D inferences', [Limit]).
ending_text(error(Ball), error, Text) :-
    exception_text(Ball, Text).
