/*  Puts batches of cases to a student's predicates, and writes down what they answer.

    prepare/3 runs once, in the fork server. run/6 runs in a confined child, and writes lines.
    Those that start with # are about the run (see resuming.py and loading.py). Each of the others is one case:
    every distinct answer followed by a tab, and then how the call ended. What it printed comes first, after `>`,
    if the probe asks for that. Output is flushed before student code runs again, so if the child is killed,
    the reply shows where.
*/

:- module(grader_harness, []).
:- set_module(base(system)).

:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(calling).
:- use_module(database).
:- use_module(loader).
:- use_module(queries).
:- use_module(tracing, []).

:- dynamic
    probe/3,                            % Batch, Request, Database
    case/3,                             % Batch, Index, Case
    limit/2.                            % Name, Value

%!  prepare(+Limits, +Operators, +Cases)

prepare(Limits, Operators, Cases) :-
    set_prolog_gc_thread(false),        % A thread would not survive the fork.
    forall(member(limit(Name, Value), Limits), assertz(limit(Name, Value))),
    forall(member(op(Priority, Type, Name), Operators), op(Priority, Type, user:Name)),
    add_cases(Cases),
    ignore(case(0, _, _)),              % The index is made here, and not in every child.
    forall(probe(_, Request, _), preload(Request)),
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
    forall(member(cases(Batch, Request, Database, Cases), Batches),
           ( assertz(probe(Batch, Request, Database)),
             forall(nth0(Index, Cases, Case), assertz(case(Batch, Index, Case))) )).

%   These become errors, which cost one call and not the process.
tame_built_ins :-
    limit(wait_seconds, Longest),
    wrap_predicate(system:halt(_), grader, _, throw(error(grader(halt), _))),
    wrap_predicate(system:abort, grader, _, throw(error(grader(abort), _))),
    wrap_predicate(system:sleep(Time), grader, _,
                   ( Time > Longest -> throw(error(grader(sleep(Time)), _)) ; true )),
    % There is no screen to clear, and no window to trace in.
    forall(member(Name, [tty_clear, gtrace, guitracer, noguitracer]), assertz(system:Name)),
    wrap_predicate(system:tty_size(Rows, Columns), grader, _, ( Rows = 24, Columns = 80 )),
    % The stream that stands in for the terminal cannot be closed, any more than the terminal can.
    wrap_predicate(system:told, grader, Told, ( telling(To), To == user -> true ; Told )),
    % A forgotten trace or spy point must not wait for a key.
    leash(-all),
    visible(-all),
    set_prolog_flag(debug_on_error, false).

%!  run_in(+Folder, +GoalText)

run_in(Folder, Text) :-
    working_directory(_, Folder),
    term_to_atom(Goal, Text),
    call(Goal).

%!  run(+ReplyFile, +File, +TimeFactor, +SkippedLines, +ExtraCases, +Batches)

run(ReplyFile, File, TimeFactor, SkippedLines, ExtraCases, Batches) :-
    limit(inferences, UsualInferences),
    limit(cpu_seconds, UsualSeconds),
    Inferences is ceiling(UsualInferences * TimeFactor),
    Seconds is UsualSeconds * max(TimeFactor, 1),
    new_budget(Inferences, Seconds, Budget),
    open(ReplyFile, append, Out, [encoding(utf8), newline(posix)]),
    working_directory(Here, Here),
    set_prolog_flag(tmp_dir, Here),
    add_cases(ExtraCases),
    findall(Name, ( member(batch(Id, _, _), Batches), probe(Id, predicate(Name, _), _) ), Names),
    load_work(File, Names, SkippedLines, Out, Module),
    forall(( member(Batch, Batches), arg(1, Batch, Id), probe(Id, Request, _) ),
           within_budget(Budget, Request, Own, run_batch(Batch, Module, Own, Out))),
    format(Out, '#finished~n', []),
    flush_output(Out).

run_batch(batch(Id, From, MaxAnswers), Module, Budget, Out) :-
    format(Out, '#batch\t~d~n', [Id]),
    flush_output(Out),
    probe(Id, Request, Database),
    once(case(Id, _, First)),
    catch(( use_database(Database, Module), once(query(Request, First, Module, Query)) ), Ball, Query = error(Ball)),
    (   Query = undefined(Name, Arity)
    ->  defined_predicates(Module, Defined),
        format(Out, 'undefined ~k~n', [[Name, Arity, Defined]])
    ;   case(Id, Index, Case),
        Index >= From,
        run_instance(Query, Case, Module, MaxAnswers, Budget, Out),
        is_spent(Budget)
    ->  true
    ;   true
    ).

run_instance(error(Ball), _, _, _, _, Out) :-
    !,
    write_error(Ball, Out).
run_instance(Query, Case, Module, MaxAnswers, Budget, Out) :-
    instance(Query, Case, Call, Predicates, Clauses),
    catch(with_facts(Predicates, Clauses, Module, run_case(Call, MaxAnswers, Budget, Out)),
          error(Formal, Context),
          write_error(error(Formal, Context), Out)),
    !.
