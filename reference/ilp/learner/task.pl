/*  Reads a task: STEM.b is consulted into the module ilp_task, and STEM.f and STEM.n are the examples.

    A process holds one task.
*/

:- module(ilp_reading, [load_background/1, read_examples/2, training_examples/3, check_example/2]).

:- use_module(directives, [check_encoding/2]).
:- use_module(modes).
:- use_module(reporting).
:- use_module(settings).

:- set_module(ilp_task:base(ilp_directives)).
:- op(500, fy, ilp_task:(#)).

:- dynamic load_error/1.

%!  load_background(+File)

load_background(File) :-
    require_file(File),
    set_prolog_flag(encoding, utf8),    % Unless a file has a byte order mark.
    setting(inferences, PerProof),
    Limit is 100 * PerProof,
    hearing(catch(call_with_inference_limit(consult_task(File), Limit, Result), Ball, true)),
    (   load_error(Error)
    ->  throw(Error)
    ;   Result == inference_limit_exceeded
    ->  nb_getval(ilp_last_directive, Place),
        refuse(Place, 'this directive was still running after ~D inferences, and was stopped.', [Limit])
    ;   nonvar(Ball)
    ->  error_text(Ball, Text),
        refuse(File, 'it could not be loaded: ~s.', [Text])
    ;   true
    ).

consult_task(File) :-
    (   ends_lines_with_cr(File)
    ->  absolute_file_name(File, Path),
        setup_call_cleanup(open_text(File, In), load_files(ilp_task:Path, [stream(In)]), close(In))
    ;   load_files(ilp_task:File, [])
    ).

%   Old Macs ended a line with a carriage return alone. To Prolog, a comment would then run to the end of the file.
ends_lines_with_cr(File) :-
    setup_call_cleanup(open(File, read, In, [type(binary)]), read_string(In, 10000, Start), close(In)),
    once(sub_string(Start, _, _, _, "\r")),
    \+ sub_string(Start, _, _, _, "\n").

open_text(File, In) :-
    (   ends_lines_with_cr(File)
    ->  setup_call_cleanup(open(File, read, Raw, [bom(true)]), read_string(Raw, _, Saved), close(Raw)),
        atomic_list_concat(Lines, '\r', Saved),
        atomic_list_concat(Lines, '\n', Text),
        open_string(Text, In),
        set_stream(In, file_name(File))
    ;   open(File, read, In, [bom(true)])
    ).

%   Prolog prints what goes wrong in a file, and reads on. The first error is kept for later.
hearing(Goal) :-
    setup_call_cleanup(asserta((user:thread_message_hook(Message, Kind, _) :- heard(Kind, Message)), Hook),
                       once(Goal),
                       erase(Hook)).

heard(error, Message) :-
    catch(load_failure(Message), Error, assertz(load_error(Error))).
heard(warning, Message) :-
    load_warning(Message).

load_failure(error(bad_input(Text), Context)) :-
    !,
    throw(error(bad_input(Text), Context)).
load_failure(error(existence_error(procedure, _:Predicate), _)) :-
    !,
    here(Place),
    warn_once(directive(Place, Predicate), Place, 'this directive is not honoured, because ~q is unknown here.',
              [Predicate]).
load_failure(Error) :-
    here(Place),
    refuse_error(Place, Error).

refuse_error(Default, Error) :-
    (   Error = error(syntax_error(_), file(File, Line, _, _)) -> Place = File:Line ; Place = Default ),
    error_text(Error, Text),
    (   flag(ilp_not_utf8, 1, 1)
    ->  refuse(Place, '~s. The file is not UTF-8, which may be the cause.', [Text])
    ;   refuse(Place, '~s.', [Text])
    ).

load_warning(io_warning(_, _)) :-
    !,
    flag(ilp_not_utf8, _, 1).
load_warning(goal_failed(directive, _:Goal)) :-
    !,
    here(Place),
    term_text(Goal, Text),
    predicate_of(Goal, Predicate),
    warn_once(directive(Place, Predicate), Place, 'the directive ~s failed.', [Text]).
load_warning(redefine_procedure(_, _:Predicate)) :-
    !,
    here(Place),
    warn(Place, 'this replaces the clauses of ~q from another file. Declare it multifile to keep both.', [Predicate]).
load_warning(_).

%!  training_examples(+Stem, -Positives, -Negatives)

training_examples(Stem, Positives, Negatives) :-
    atom_concat(Stem, '.f', PositiveFile),
    atom_concat(Stem, '.n', NegativeFile),
    read_examples(PositiveFile, Positives),
    (   Positives == [] -> refuse(PositiveFile, 'it has no examples.', []) ; true ),
    (   exists_file(NegativeFile) -> read_examples(NegativeFile, Negatives) ; Negatives = [] ),
    (   Negatives == []
    ->  warn(NegativeFile, 'there are no negative examples, so nothing is too general.', [])
    ;   true
    ).

%!  read_examples(+File, -Examples)

read_examples(File, Examples) :-
    require_file(File),
    hearing(setup_call_cleanup(open_text(File, In), examples(In, File, Examples), close(In))).

examples(In, File, Examples) :-
    catch(read_term(In, Term, [module(ilp_task), term_position(Position)]), Error, refuse_error(File, Error)),
    (   Term == end_of_file
    ->  Examples = []
    ;   stream_position_data(line_count, Position, Line),
        (   subsumes_term((:- _), Term)
        ->  warn(File:Line, 'a directive among the examples is not honoured.', []),
            Examples = Rest
        ;   check_encoding(File:Line, Term),
            check_example(File:Line, Term),
            Examples = [Term|Rest]
        ),
        examples(In, File, Rest)
    ).

%!  check_example(+Place, +Term)
%   Its predicate becomes a target.

check_example(Place, Term) :-
    (   callable(Term), ground(Term), Term \= (_ :- _)
    ->  predicate_of(Term, Predicate),
        (   target(Predicate) -> true ; add_target(Place, Predicate) )
    ;   term_text(Term, Text),
        refuse(Place, 'an example must be a fact without variables, and ~s is not.', [Text])
    ).

add_target(Place, Predicate) :-
    (   head_mode(Predicate, _)
    ->  catch(dynamic(ilp_task:Predicate), error(permission_error(_, _, _), _),
              refuse(Place, '~q is built into Prolog, so it cannot be learned. Give it another name.', [Predicate])),
        assertz(target(Predicate))
    ;   refuse(Place, 'this is an example of ~q, for which there is no modeh declaration.', [Predicate])
    ).

require_file(File) :-
    (   exists_file(File), access_file(File, read)
    ->  true
    ;   refuse(File, 'there is no such file to read. Check the path.', [])
    ).
