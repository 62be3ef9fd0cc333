/*  Loads a student's file as consult/1 would, but so that one fault in it costs only itself.

    Messages are written to the reply, each directive runs under a limit, and reading resumes at
    the next clause after a syntax error. The file goes into `user`, in which the server has run
    nothing, so its own append/3 or subtract/3 loads as it does in swipl.
*/

:- module(grader_loader, [prepare_loader/1, load_work/5, defined_predicates/2]).
:- set_module(base(system)).

:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(messages).
:- use_module(recovery).

:- dynamic loading/4.                   % File, Names, SkippedLines, Out

%!  prepare_loader(+Inferences)

prepare_loader(Limit) :-
    wrap_predicate(system:'$execute_directive_3'(Goal), grader, Directive,
                   ( ignore(source_location(File, Line)),
                     grader_loader:directive(File:Line, Goal, Directive, Limit) )),
    wrap_predicate(system:'$run_init_goal'(Init, Place), grader, Initialization,
                   grader_loader:directive(Place, Init, Initialization, Limit)),
    warm_up.

%   What the first load and the first autoload cost is paid here, and not in every child.
warm_up :-
    module_property(grader_loader, file(File)),
    file_directory_name(File, Folder),
    atom_concat(Folder, '/warm_up.pl', WarmUp),
    load_files(grader_warm_up:WarmUp, []),
    message_text(error(type_error(list, a), _), _),
    message_text(error(syntax_error(operator_expected), _), _).

%!  load_work(+File, +Names, +SkippedLines, +Out, -Module)
%
%   Names are the predicates that the assignment asks for. The directives on SkippedLines hung an
%   earlier child.

load_work(File, Names, SkippedLines, Out, Module) :-
    format(Out, '#started~n', []),
    flush_output(Out),
    flag(grader_messages, _, 0),
    assertz(loading(File, Names, SkippedLines, Out)),
    open(File, read, In, [encoding(utf8), bom(false)]),
    catch(ignore(load_files(user:File, [stream(In)])), Ball, report_exception(0, Ball)),
    retractall(loading(_, _, _, _)),
    notrace,
    set_prolog_flag(debug, false),
    (   source_file_property(File, module(Module))
    ->  format(Out, '#module\t~k~n', [Module]),
        forall(module_property(Module, exported_operators(Exported)), report_operators(Exported, Out))
    ;   Module = user
    ).

directive(Place, Goal, Wrapped, Limit) :-
    loading(File, _, SkippedLines, Out),
    !,
    (   subsumes_term(File:_, Place)
    ->  Place = _:Line,
        (   memberchk(Line, SkippedLines)
        ->  true
        ;   format(Out, '#step\t~d~n', [Line]),
            report_operators(Goal, Out),
            flush_output(Out),
            catch(limited(Goal, Wrapped, Limit, Line), Ball, report_exception(Line, Ball)),
            format(Out, '#step\t0~n', []),
            flush_output(Out)
        )
    ;   format(Out, '#library~n', []),  % A large library is seen to make progress.
        flush_output(Out),
        call(Wrapped)
    ).
directive(_, _, Wrapped, _) :-
    call(Wrapped).

limited(Goal, Wrapped, Limit, Line) :-
    strip_module(Goal, _, Plain),
    (   callable(Plain),
        functor(Plain, Name, _),
        memberchk(Name, [use_module, ensure_loaded])
    ->  ignore(Wrapped)
    ;   call_with_inference_limit(Wrapped, Limit, Result),
        !,
        (   Result == inference_limit_exceeded
        ->  report(error, Line, Line, "This directive did not finish, and was stopped.")
        ;   true
        )
    ;   true
    ).

report_operators(Term, Out) :-
    forall(( sub_term(Op, Term),
             subsumes_term(op(_, _, _), Op),
             ground(Op),
             Op = op(Priority, Type, Names),
             ( is_list(Names) -> member(Qualified, Names) ; Qualified = Names ),
             strip_module(Qualified, _, Name)
           ),
           format(Out, '#operator\t~k~n', [[Priority, Type, Name]])).

:- multifile system:term_expansion/2.
system:term_expansion(Term, []) :-
    loading(File, _, _, _),
    source_location(File, Line),
    prolog_load_context(stream, In),
    read_so_far(In),
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    nonvar(Directive),
    dropped(Directive, Line).

dropped(encoding(_), _).                % The file has been made UTF-8, whatever it says of itself.
dropped(include(Name), Line) :-         % Prolog would give up the whole file.
    catch(( absolute_file_name(Name, _, [file_type(prolog), access(read)]), fail ),
          Ball,
          report_exception(Line, Ball)).

:- multifile user:message_hook/3.
user:message_hook(Message, Kind, _) :-
    loading(File, Names, _, _),
    memberchk(Kind, [error, warning]),
    (   source_location(File, Start) -> true ; Start = 0 ),
    loading_message(Message, Kind, File, Names, Start).

loading_message(Message, _, File, Names, Near) :-
    subsumes_term(error(syntax_error(_), _), Message),
    Message = error(syntax_error(What), Context),
    prolog_load_context(source, File),
    prolog_load_context(stream, In),
    (   subsumes_term(file(File, _, _, _), Context) ; subsumes_term(stream(In, _, _, _), Context) ),
    !,
    arg(2, Context, Line),
    prolog_load_context(module, Module),
    recover(File, In, Module, Names, What, Near, Start, Finding),
    (   Finding = missing_full_stop(Last)
    ->  report(error, Last, Start, "Syntax error: this clause does not end with a full stop.")
    ;   Finding = open_comment(First)
    ->  report(error, First, Start, "Syntax error: this comment is never closed with `*/`.")
    ;   message_text(Message, Text),
        report(error, Line, Start, Text)
    ).
loading_message(Message, _, _, _, _) :-
    subsumes_term(initialization_error(_, _, _:_), Message),
    !,
    Message = initialization_error(_, Ball, _:Line),
    report_exception(Line, Ball).
loading_message(Message, _, _, _, Line) :-
    subsumes_term(error(grader(_), _), Message),
    !,
    report_exception(Line, Message).
loading_message(Message, Kind, _, _, Start) :-
    (   subsumes_term(initialization_failure(_, _:_), Message) -> arg(2, Message, _:Line) ; Line = Start ),
    message_text(Message, Text),
    report(Kind, Line, Line, Text).

report_exception(Line, Ball) :-
    exception_text(Ball, Cause),
    string_concat("This directive was cut short: ", Cause, Text),
    (   subsumes_term(error(grader(halt), _), Ball) -> Kind = warning ; Kind = error ),
    report(Kind, Line, Line, Text).

%   Line is where the fault is, and Start is where its clause starts.
report(Kind, Line, Start, Text) :-
    loading(_, _, _, Out),
    flag(grader_messages, Count, Count + 1),
    (   Count < 500
    ->  format(Out, '#message\t~k~n', [[Kind, Line, Start, Text]])
    ;   true
    ).

%!  defined_predicates(+Module, -Defined)
%
%   Defined lists [Name, Arity] for the predicates of the student's file.

defined_predicates(Module, Defined) :-
    findall([Name, Arity],
            ( current_predicate(Module:Name/Arity),
              functor(Head, Name, Arity),
              \+ predicate_property(Module:Head, imported_from(_)),
              \+ predicate_property(Module:Head, multifile),
              predicate_property(Module:Head, file(_))
            ),
            All),
    sort(All, Defined).
