/*  Loads a student's file and its helper files as consult/1 would, but so that one fault costs only itself.

    Messages are written to the reply, each directive runs under a limit, and reading resumes at
    the next clause after a syntax error. The file goes into `user`, in which the server has run
    nothing, so its own append/3 or subtract/3 loads as it does in swipl.
*/

:- module(grader_loader, [prepare_loader/1, load_work/5, defined_predicates/2]).
:- set_module(base(system)).

:- use_module(library(lists), [member/2]).
:- use_module(library(filesex), [relative_file_name/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(finding).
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
    prepare_finding,
    warm_up.

%   What the first load and the first autoload cost is paid here, and not in every child.
warm_up :-
    module_property(grader_loader, file(File)),
    file_directory_name(File, Folder),
    atom_concat(Folder, '/warm_up.pl', WarmUp),
    load_files(grader_warm_up:WarmUp, []),
    message_text(error(type_error(list, a), _), _),
    message_text(error(syntax_error(operator_expected), _), _).

%!  load_work(+Name, +Names, +SkippedLines, +Out, -Module)
%
%   Names are the predicates that the assignment asks for. The directives on SkippedLines hung an
%   earlier child.

load_work(Name, Names, SkippedLines, Out, Module) :-
    absolute_file_name(Name, File),
    note_workspace(File),
    format(Out, '#started~n', []),
    flush_output(Out),
    flag(grader_messages, _, 0),
    assertz(loading(File, Names, SkippedLines, Out)),
    open(File, read, In, [encoding(utf8), bom(false)]),
    catch(ignore(load_files(user:File, [stream(In)])), Ball, report_exception(File:0, Ball)),
    retractall(loading(_, _, _, _)),
    report_helpers(File, Out),
    (   flag(grader_cut_short, 1, 1) -> exposed(Exposed), format(Out, '#exposed\t~k~n', [Exposed]) ; true ),
    notrace,
    set_prolog_flag(debug, false),
    (   source_file_property(File, module(Module))
    ->  format(Out, '#module\t~k~n', [Module]),
        forall(module_property(Module, exported_operators(Exported)), report_operators(Exported, Out))
    ;   Module = user
    ).

report_helpers(Main, Out) :-
    forall(( source_file(Loaded),
             in_workspace(Loaded),
             ( File = Loaded ; source_file_property(Loaded, includes(File, _)) ),
             File \== Main,
             relative_file_name(File, Main, Path)
           ),
           format(Out, '#read\t~w~n', [Path])).

directive(Place, Goal, Wrapped, Limit) :-
    loading(Main, _, SkippedLines, Out),
    !,
    (   subsumes_term(Main:_, Place)
    ->  Place = _:Line,
        (   memberchk(Line, SkippedLines)
        ->  true
        ;   format(Out, '#step\t~d~n', [Line]),
            own_directive(Place, Goal, Wrapped, Limit, Out),
            format(Out, '#step\t0~n', []),
            flush_output(Out)
        )
    ;   format(Out, '#library~n', []),  % A large library is seen to make progress.
        flush_output(Out),
        (   Place = File:_, in_workspace(File)
        ->  own_directive(Place, Goal, Wrapped, Limit, Out)
        ;   call(Wrapped)
        )
    ).
directive(_, _, Wrapped, _) :-
    call(Wrapped).

own_directive(Place, Goal, Wrapped, Limit, Out) :-
    report_operators(Goal, Out),
    flush_output(Out),
    catch(limited(Goal, Wrapped, Limit, Place), Ball, report_exception(Place, Ball)).

%   Loading a file has no limit on inferences, though each directive in it has.
limited(Goal, Wrapped, Limit, Place) :-
    strip_module(Goal, _, Plain),
    (   callable(Plain),
        functor(Plain, Name, _),
        memberchk(Name, [use_module, ensure_loaded, consult, '[|]', load_files, reexport])
    ->  ignore(Wrapped)
    ;   call_with_inference_limit(Wrapped, Limit, Result),
        !,
        (   Result == inference_limit_exceeded
        ->  report(error, Place, "This directive did not finish, and was stopped.")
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
    loading(_, _, _, _),
    source_location(File, Line),
    in_workspace(File),
    prolog_load_context(stream, In),
    read_so_far(File, In),
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    nonvar(Directive),
    dropped(Directive, File:Line).

dropped(encoding(_), _).                % The file has been made UTF-8, whatever it says of itself.
dropped(include(Name), Place) :-        % Prolog would give up the whole file.
    catch(( absolute_file_name(Name, _, [file_type(prolog), access(read)]), fail ),
          Ball,
          report_exception(Place, Ball)).

:- multifile user:message_hook/3.
user:message_hook(Message, Kind, _) :-
    loading(Main, Names, _, _),
    memberchk(Kind, [error, warning]),
    (   source_location(File, Line), in_workspace(File) -> Place = File:Line ; Place = Main:0 ),
    loading_message(Message, Kind, Names, Place).

loading_message(Message, _, Names, File:Near) :-
    subsumes_term(error(syntax_error(_), _), Message),
    Message = error(syntax_error(What), Context),
    prolog_load_context(file, File),
    prolog_load_context(stream, In),
    (   subsumes_term(file(File, _, _, _), Context) ; subsumes_term(stream(In, _, _, _), Context) ),
    !,
    arg(2, Context, Line),
    prolog_load_context(module, Module),
    recover(File, In, Module, Names, What, Near, Start, Finding),
    (   Finding = missing_full_stop(Last)
    ->  report(error, File:Last, Start, "Syntax error: this clause does not end with a full stop.")
    ;   Finding = open_comment(First)
    ->  report(error, File:First, Start, "Syntax error: this comment is never closed with `*/`.")
    ;   message_text(Message, Text),
        report(error, File:Line, Start, Text)
    ).
loading_message(Message, _, _, _) :-
    subsumes_term(initialization_error(_, _, _:_), Message),
    !,
    Message = initialization_error(_, Ball, Place),
    report_exception(Place, Ball).
loading_message(Message, _, _, Place) :-
    subsumes_term(error(grader(_), _), Message),
    !,
    report_exception(Place, Message).
loading_message(Message, Kind, _, Here) :-
    (   subsumes_term(initialization_failure(_, _:_), Message) -> arg(2, Message, Place) ; Place = Here ),
    message_text(Message, Text),
    report(Kind, Place, Text).

report_exception(Place, Ball) :-
    exception_text(Ball, Cause),
    string_concat("This directive was cut short: ", Cause, Text),
    (   subsumes_term(error(grader(halt), _), Ball) -> Kind = warning ; Kind = error ),
    report(Kind, Place, Text).

report(Kind, File:Line, Text) :-
    report(Kind, File:Line, Line, Text).

%   Line is where the fault is, and Start is where its clause starts.
report(Kind, File:Line, Start, Text) :-
    loading(Main, _, _, Out),
    flag(grader_messages, Count, Count + 1),
    (   Kind == error, \+ sub_string(Text, _, _, _, "Syntax error") -> flag(grader_cut_short, _, 1) ; true ),
    (   File == Main -> Helper = [] ; relative_file_name(File, Main, Path), Helper = [Path] ),
    (   Count < 500
    ->  format(Out, '#message\t~k~n', [[Kind, Line, Start, Text|Helper]])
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
