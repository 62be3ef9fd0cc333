/*  Runs plunit tests, one for each call. It is loaded after the student's file, and the tests are loaded after it. */

:- module(grader_plunit, []).
:- set_module(base(system)).

:- use_module(library(lists), [member/2, subtract/3]).
:- use_module(library(plunit), []).

:- dynamic said/1.

%!  listed(-Tests)
%
%   Tests has [Unit, Name] for each test, with both as text.

listed(Tests) :-
    findall([UnitText, NameText],
            ( plunit:current_test(Unit, Name, _, _, _), as_text(Unit, UnitText), as_text(Name, NameText) ),
            Tests).

as_text(Term, Text) :-
    copy_term(Term, Copy),
    numbervars(Copy, 0, _),
    format(string(Text), '~q', [Copy]).

%!  result(+UnitText, +NameText, -Result)
%
%   Result is [Passed, Ran, Seconds, Messages]. Several tests may have one name, so the first two are counts.

result(UnitText, NameText, [Passed, Ran, Seconds, Messages]) :-
    once(( plunit:current_test(Unit, Name, _, _, _), as_text(Unit, UnitText), as_text(Name, NameText) )),
    retractall(said(_)),
    statistics(cputime, Began),
    plunit:set_test_options([cleanup(false)]),
    catch(plunit:set_test_options([output(always)]), error(_, _), true),   % Otherwise plunit holds messages back.
    setup_call_cleanup(asserta((user:thread_message_hook(_, Kind, Lines) :- grader_plunit:hear(Kind, Lines)), Hook),
                       ignore(plunit:run_tests(Unit:Name)),
                       erase(Hook)),
    statistics(cputime, Ended),
    Seconds is Ended - Began,
    lines([passed], Unit, Right),
    lines([failed, failed_assertion, timeout], Unit, Wrong),
    subtract(Right, Wrong, Good),
    length(Good, Passed),
    length(Wrong, Failed),
    findall(Text, said(Text), Messages),
    (   Messages \== [], Passed + Failed =:= 0 -> Ran = 1 ; Ran is Passed + Failed ).

%   The lines of the tests that plunit has recorded in one of these ways.
lines(Ways, Unit, Lines) :-
    findall(Line,
            ( member(Way, Ways),
              current_predicate(plunit:Way/Arity),
              Arity >= 4,
              functor(Record, Way, Arity),
              arg(1, Record, Unit),
              arg(3, Record, Line),
              clause(plunit:Record, true)
            ),
            All),
    sort(All, Lines).

hear(Kind, Lines) :-
    (   Kind == error, \+ said(_)
    ->  with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
        assertz(said(Text))
    ;   true
    ).
