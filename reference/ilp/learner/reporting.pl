/*  What the learner tells its caller: progress, warnings, and errors in the input.

    A place is File:Line, a file's name, or none.
*/

:- module(ilp_reporting, [listen/1, report/1, warn/3, warn_once/4, refuse/3, here/1, term_text/2, error_text/2]).

:- dynamic listener/1, warned/1.
:- meta_predicate listen(1).

%!  listen(:Listener)
%   From now on, call Listener with each event.

listen(Listener) :-
    assertz(listener(Listener)).

report(Event) :-
    forall(listener(Listener), call(Listener, Event)).

warn(Place, Format, Arguments) :-
    placed(Place, Format, Arguments, Text),
    report(warning(Text)).

warn_once(Subject, _, _, _) :-
    warned(Subject),
    !.
warn_once(Subject, Place, Format, Arguments) :-
    assertz(warned(Subject)),
    warn(Place, Format, Arguments).

%!  refuse(+Place, +Format, +Arguments)
%   Throw error(bad_input(Text), _).

refuse(Place, Format, Arguments) :-
    placed(Place, Format, Arguments, Text),
    throw(error(bad_input(Text), _)).

:- multifile prolog:error_message//1.

prolog:error_message(bad_input(Text)) --> ['~w'-[Text]].

%!  here(-Place)
%   The directive or clause that is being loaded.

here(File:Line) :-
    source_location(File, Line),
    !.
here(none).

placed(Place, Format, Arguments, Text) :-
    format(string(Message), Format, Arguments),
    (   Place == none
    ->  Text = Message
    ;   Place = File:Line
    ->  short_name(File, Name),
        format(string(Text), '~w, line ~d: ~s', [Name, Line, Message])
    ;   short_name(Place, Name),
        format(string(Text), '~w: ~s', [Name, Message])
    ).

short_name(File, Name) :-
    working_directory(Folder, Folder),
    (   atom_concat(Folder, Name, File) -> true ; Name = File ).

%!  term_text(+Term, -Text)
%   For a message, so a large term is cut short.

term_text(Term, Text) :-
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Text), '~W', [Copy, [quoted(true), numbervars(true), max_depth(12), module(ilp_task)]]).

%!  error_text(+Exception, -Text)

error_text(error(existence_error(procedure, _:Predicate), _), Text) :-
    !,
    format(string(Text), '~q is not defined', [Predicate]).
error_text(error(Formal, _), Text) :-
    !,
    phrase(prolog:translate_message(error(Formal, _)), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "\n", " .", [Text|_]).
error_text(Ball, Text) :-
    term_text(Ball, Thrown),
    format(string(Text), 'it threw ~s', [Thrown]).
