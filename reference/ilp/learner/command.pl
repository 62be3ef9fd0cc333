/*  The learner as a process, for induction.py.

        swipl command.pl -- STEM induce TEST_STEM NAME=VALUE...     (TEST_STEM may be empty)
        swipl command.pl -- STEM bottom NUMBER NAME=VALUE...

    It writes an event on each line, with tabs between the fields.
*/

:- module(ilp_command, []).

:- use_module(library(lists), [member/2]).
:- use_module(bottom).
:- use_module(examples).
:- use_module(induce).
:- use_module(proving).
:- use_module(reporting).
:- use_module(settings).
:- use_module(task).

:- initialization(main, main).

main :-
    current_prolog_flag(argv, [Stem, Action, Argument|Pairs]),
    keep_output_for_events,
    listen(write_event),
    at_halt(line([error, 'The background knowledge called halt, which stopped the learner. Remove the call.'])),
    catch(( findall(Setting, ( member(Pair, Pairs), read_setting(Pair, Setting) ), Settings),
            load_task(Stem, Settings, Examples),
            stop_slow_proofs,
            run(Action, Argument, Stem, Examples),
            line([finished])
          ),
          Error,
          write_error(Error)).

write_error(error(bad_input(Text), _)) :-
    !,
    line([error, Text]).
write_error(error(resource_error(_), _)) :-
    !,
    line([error, 'The search ran out of memory. Lower `nodes`, `clauselength` or `i`.']).
write_error(Error) :-
    term_text(Error, Text),
    line([fault, Text]).

%   What the background knowledge prints must not be taken for the theory.
keep_output_for_events :-
    current_output(Out),
    set_stream(Out, encoding(utf8)),
    set_stream(Out, alias(events)),
    open_null_stream(Null),
    set_stream(Null, alias(user_output)),
    set_output(Null).

read_setting(Pair, Name=Value) :-
    once(sub_atom(Pair, Before, 1, After, =)),
    sub_atom(Pair, 0, Before, _, Name),
    sub_atom(Pair, _, After, 0, Text),
    (   atom_number(Text, Value) -> true ; Value = Text ).

run(induce, TestStem, Stem, Examples) :-
    test_examples(TestStem, Stem, Test),
    induce(Examples, Theory),
    forall(member(Clause, Theory), write_clause(Clause)),
    write_score(training, Examples),
    (   Test == []-[] -> true ; write_score(test, Test) ).
run(bottom, Text, _, Positives-Negatives) :-
    store_examples(Positives, Negatives, _, _),
    atom_number(Text, Position),
    length(Positives, Count),
    (   between(1, Count, Position)
    ->  Number is Position - 1
    ;   refuse(none, 'There is no positive example ~d. Count them from 1 to ~d.', [Position, Count])
    ),
    example(Number, Example),
    setting(i, Layers),
    forall(bottom_clause(Example, Layers, bottom(literal(Head, _, _), Body)),
           ( plain_literals(Body, Literals), write_clause(Head-Literals) )).

plain_literals([], []).
plain_literals([literal(Literal, _, _)|Body], [Literal|Literals]) :-
    plain_literals(Body, Literals).

test_examples('', Stem, Positives-Negatives) :-
    !,
    examples_named_by(test_pos, Stem, Positives),
    examples_named_by(test_neg, Stem, Negatives).
test_examples(TestStem, _, Positives-Negatives) :-
    examples_if_any(TestStem, '.f', Positives),
    examples_if_any(TestStem, '.n', Negatives),
    (   Positives-Negatives == []-[]
    ->  refuse(none, 'There are no test examples in ~w.f or ~w.n. Check the path.', [TestStem, TestStem])
    ;   true
    ).

examples_if_any(Stem, Extension, Examples) :-
    atom_concat(Stem, Extension, File),
    (   exists_file(File) -> read_examples(File, Examples) ; Examples = [] ).

examples_named_by(Setting, Stem, Examples) :-
    setting(Setting, Names),
    file_directory_name(Stem, Folder),
    findall(Example,
            ( ( is_list(Names) -> member(Name, Names) ; Name = Names ),
              absolute_file_name(Name, File, [relative_to(Folder)]),
              read_examples(File, Some),
              member(Example, Some)
            ),
            Examples).

write_score(Name, Positives-Negatives) :-
    outcomes(Positives, TruePositives, FalseNegatives, StoppedPositives),
    outcomes(Negatives, FalsePositives, TrueNegatives, StoppedNegatives),
    Stopped is StoppedPositives + StoppedNegatives,
    line([Name, TruePositives, FalseNegatives, FalsePositives, TrueNegatives, Stopped]).

outcomes(Examples, Proved, Failed, Stopped) :-
    setting(inferences, Limit),
    findall(Outcome, ( member(Example, Examples), attempt(ilp_task:Example, Limit, Outcome) ), Outcomes),
    occurrences(true, Outcomes, Proved),
    occurrences(false, Outcomes, Failed),
    length(Outcomes, Count),
    Stopped is Count - Proved - Failed.

occurrences(Item, List, Count) :-
    findall(Item, member(Item, List), Found),
    length(Found, Count).

write_event(warning(Text)) :-
    line([warning, Text]).
write_event(searched(Seed, Tried, Outcome, Left)) :-
    term_text(Seed, Text),
    Count is popcount(Left),
    (   Outcome = clause(Clause, Covered, Wrong)
    ->  clause_text(Clause, [spacing(next_argument)], ' ', Written),
        P is popcount(Covered),
        N is popcount(Wrong),
        line([searched, Text, Written, Tried, P, N, Count])
    ;   line([searched, Text, '', Tried, 0, 0, Count])
    ).

%   Once for people, with tabs for its line breaks, and once without operators for parsing.py.
write_clause(Clause) :-
    clause_text(Clause, [ignore_ops(true)], ' ', Plain),
    clause_text(Clause, [spacing(next_argument)], '\t    ', Laid),
    line([clause, Plain, Laid]).

%   Only the standard operators are used, so that the theory loads without the task's.
clause_text(Clause, Options, Break, Text) :-
    copy_term(Clause, Head-Literals),
    numbervars(Head-Literals, 0, _, [singletons(true)]),
    Common = [quoted(true), numbervars(true), priority(999), module(system)|Options],
    with_output_to(string(Text), write_literals([Head|Literals], ' :-', Break, Common)).

write_literals([Last], _, _, Options) :-
    !,
    write_term(Last, [fullstop(true)|Options]).
write_literals([Literal|Literals], Separator, Break, Options) :-
    write_term(Literal, Options),
    format('~w~w', [Separator, Break]),
    write_literals(Literals, ',', Break, Options).

line(Fields) :-
    atomic_list_concat(Fields, '\t', Line),
    format(events, '~w~n', [Line]),
    flush_output(events).
