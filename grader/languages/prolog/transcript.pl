/*  Runs one of the handout's ?- examples. It is loaded after the model solution, into the same module. */

:- set_prolog_flag(double_quotes, string).
:- use_module(library(lists), []).
:- use_module(library(solution_sequences), []).

%!  grader_transcript(+Query, +Shown, -Given)
%
%   Given is `agrees`, or else what the solution gives, as text.

grader_transcript(Query, Shown, Given) :-
    context_module(Module),
    catch(grader_compare(Module, Query, Shown, Given), Ball, grader_raised(Ball, Shown, Given)).

grader_raised(inference_limit_exceeded, _, _) :- !, throw(inference_limit_exceeded).
grader_raised(Ball, Shown, agrees) :-
    Ball \= error(syntax_error(_), _),
    sub_string(Shown, 0, _, _, "ERROR"),
    !.
grader_raised(error(Formal, _), _, Given) :- !, format(string(Given), 'ERROR: ~q', [Formal]).
grader_raised(Ball, _, Given) :- format(string(Given), 'ERROR: ~q', [Ball]).

%   The solution is asked for just as many answers as are shown, a final `false` included.
grader_compare(Module, Query, Shown, Given) :-
    term_string(Goal, Query, [variable_names(All), module(Module)]),
    grader_visible(All, Names),
    grader_readings(Module, Shown, Readings),
    (   Readings = [_-Most|_] -> length(Most, Count) ; Count = 1 ),
    with_output_to(string(Output), findall(Names, solution_sequences:limit(Count, Module:Goal), Found)),
    normalize_space(string(Printed), Output),
    (   lists:member(Printed-Answers, Readings),
        grader_agree(Answers, Found)
    ->  Given = agrees
    ;   with_output_to(string(Given), ( format('~s~N', [Output]), grader_print(Found, Count, Module) ))
    ).

grader_visible([], []).
grader_visible([Name=Value|All], Names) :-
    (   sub_atom(Name, 0, _, _, '_') -> Names = Rest ; Names = [Name=Value|Rest] ),
    grader_visible(All, Rest).

%   Each reading is Printed-Answers: what the query prints, and then the answers, from some word on.
grader_readings(_, "", [_-[anything]]) :- !.
grader_readings(Module, Shown, Readings) :-
    findall(Printed-Answers,
            ( sub_string(Shown, Before, _, 0, Text),
              string_code(1, Text, First),
              (   code_type(First, upper) ; First == 0't ; First == 0'f ; Before == 0   ),
              catch(term_string(Term, Text, [variable_names(Names), module(Module)]), _, fail),
              grader_answers(Term, Names, Answers),
              sub_string(Shown, 0, Before, _, Output),
              normalize_space(string(Normal), Output),
              (   Normal == "" -> true ; Printed = Normal   )
            ),
            Readings).

grader_answers(Term, _, _) :- var(Term), !, fail.
grader_answers((First ; Rest), Names, [Answer|Answers]) :-
    !,
    grader_answers(First, Names, [Answer]),
    grader_answers(Rest, Names, Answers).
grader_answers(Term, _, [false]) :- memberchk(Term, [false, no, fail]), !.
grader_answers(Term, _, [[]]) :- memberchk(Term, [true, yes]), !.
grader_answers(Term, Names, [Bound]) :-
    copy_term(Term-Names, Bindings-Bound),
    grader_bind(Bindings).

grader_bind(Term) :- var(Term), !, fail.
grader_bind((First, Rest)) :- grader_bind(First), grader_bind(Rest).
grader_bind(Variable = Value) :- var(Variable), Variable = Value.

grader_agree([], _).
grader_agree([anything], _).
grader_agree([false], []).
grader_agree([Shown|Answers], [Found|Rest]) :-
    is_list(Shown),
    \+ ( lists:member(Name=Value, Shown), nonvar(Value), \+ memberchk(Name=_, Found) ),
    grader_as_shown(Found, Shown, Expected),
    copy_term_nat(Found, Plain),
    Expected =@= Plain,
    grader_agree(Answers, Rest).

grader_as_shown([], _, []).
grader_as_shown([Name=Found|Rest], Shown, [Name=Expected|Others]) :-
    ignore(memberchk(Name=Value, Shown)),
    grader_filled(Value, Found, Expected),
    grader_as_shown(Rest, Shown, Others).

%   What is shown, with what was found in place of each `...`, and of each float that differs only by rounding.
grader_filled(Shown, Found, Filled) :-
    (   (   Shown == '...'
        ;   float(Shown), float(Found), abs(Shown - Found) =< 1.0e-12 * max(1, abs(Found))
        )
    ->  copy_term_nat(Found, Filled)
    ;   compound(Shown), compound(Found),
        compound_name_arguments(Shown, Name, Parts),
        compound_name_arguments(Found, Name, FoundParts),
        grader_all_filled(Parts, FoundParts, FilledParts)
    ->  compound_name_arguments(Filled, Name, FilledParts)
    ;   Filled = Shown
    ).

grader_all_filled([], [], []).
grader_all_filled([A|As], [B|Bs], [C|Cs]) :- grader_filled(A, B, C), grader_all_filled(As, Bs, Cs).

grader_print([], _, _) :- write('false.').
grader_print([Names|Rest], Count, Module) :-
    findall(Text,
            ( lists:member(Name=Value, Names),
              nonvar(Value),
              format(string(Text), '~w = ~W', [Name, Value, [quoted(true), priority(699), module(Module)]])
            ),
            Texts),
    (   Texts == [] -> write(true) ; atomic_list_concat(Texts, ',\n', Answer), write(Answer)   ),
    (   Count == 1 -> write('.') ; write(' ;\n'), Left is Count - 1, grader_print(Rest, Left, Module)   ).
