/*  Errors and warnings as one short line that is the same on every run. */

:- module(grader_messages, [exception_text/2, message_text/2]).
:- set_module(base(system)).

:- use_module(library(lists), [member/2]).

%!  exception_text(+Ball, -Text)

exception_text(Ball, Text) :-
    (   subsumes_term(error(_, _), Ball)
    ->  message_text(Ball, Text)
    ;   message_text(grader(thrown(Ball)), Text)
    ).

%!  message_text(+Message, -Text)

message_text(Message, Text) :-
    (   acyclic_term(Message),
        catch(words(Message, Words), _, fail)
    ->  true
    ;   Words = "it cannot be shown"
    ),
    shortened(Words, Short),
    split_string(Short, "\t\n\r\0\", "", Parts),
    atomic_list_concat(Parts, ' ', Joined),
    normalize_space(string(Text), Joined).

shortened(Words, Short) :-
    (   sub_string(Words, 300, _, _, _)
    ->  (   between(0, 40, Back), Length is 300 - Back, sub_string(Words, Length, 1, _, " ") -> true ; Length = 300 ),
        sub_string(Words, 0, Length, _, Start),
        string_concat(Start, "... (cut short)", Short)
    ;   Short = Words
    ).

words(Message, Words) :-
    own_words(Message, Format, Arguments),
    !,
    copy_term(Arguments, Named, _),
    numbervars(Named, 0, _, [singletons(true)]),
    format(string(Words), Format, Named).
words(Message, Words) :-
    without_context(Message, Plain),
    copy_term(Plain, Named, _),
    (   Named = error(Formal, _) -> numbervars(Formal, 0, _, [singletons(true)]) ; true ),
    phrase(prolog:translate_message(Named), Lines),
    with_output_to(string(Words), print_message_lines(current_output, '', Lines)).

%   A context holds addresses, a backtrace or a place, and the report shows the place itself.
without_context(error(Formal, Context), error(Formal, Kept)) :-
    !,
    (   subsumes_term(context(_:_/_, _), Context)
    ->  Context = context(_:Indicator, _),
        Kept = context(Indicator, _)
    ;   true
    ).
without_context(Message, Message).

own_words(error(Formal, _), Format, Arguments) :-
    nonvar(Formal),
    (   Formal = grader(_)
    ->  own_words(Formal, Format, Arguments)
    ;   Formal = existence_error(procedure, Qualified),
        strip_module(Qualified, _, Indicator),
        Format = '`~q` is called, but is not defined',
        Arguments = [Indicator]
    ).
own_words(grader(halt), 'it calls `halt`, which would end Prolog', []).
own_words(grader(abort), 'it calls `abort`', []).
own_words(grader(sleep(Time)), 'it would `sleep` for ~w seconds', [Time]).
own_words(grader(not_set_up(Predicate)), 'the case has a fact for `~q`, which the probe does not set up', [Predicate]).
own_words(grader(thrown(Ball)), 'it throws `~W`', [Ball, [quoted(true), numbervars(true), max_depth(10)]]).
own_words(goal_failed(_, _), 'This directive failed.', []).
own_words(init_goal(failed, _, _), 'This directive failed.', []).
own_words(initialization_failure(_, _), 'This directive failed.', []).
own_words(discontiguous(Qualified, _, _), 'The clauses of `~q` are not together in the file.', [Indicator]) :-
    strip_module(Qualified, _, Indicator).
own_words(singletons(_, Names), 'Used only once in this clause, which often means a slip: `~w`.', [Listed]) :-
    forall(member(Name, Names), atom(Name)),
    atomic_list_concat(Names, '`, `', Listed).
