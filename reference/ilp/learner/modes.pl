/*  Mode declarations and determinations: the language of the clauses that may be learned.

    In modeb(*, load(+car, -item, #int)), the * is the recall: how many answers to use. +car is a variable that the
    clause has bound already, -item is one that may be new, and #int is a constant. A type is only a name.

    A declaration is kept as mode(Recall, Goal, Literal, Inputs, Outputs). Goal is what is called, and Literal is what
    goes into a clause. They share their constants. Each input or output is slot(Type, Value, Variable), with its
    Value in Goal and its Variable in Literal.
*/

:- module(ilp_modes,
          [declare_mode/4, declare_determination/3, head_mode/2, body_mode/3, determination/3, target/1,
           predicate_of/2]).

:- use_module(reporting).

:- dynamic
    declared/4,                         % head or body, Predicate, Mode, Place
    determination/3.                    % Target, Predicate, Place

%!  declare_mode(+Place, +Side, +Recall, +Template)

declare_mode(Place, Side, Recall, Template) :-
    term_text(Template, Text),
    (   ( Recall == (*) ; integer(Recall), Recall > 0 )
    ->  true
    ;   term_text(Recall, Given),
        refuse(Place, 'the recall must be * or a whole number above 0, not ~s.', [Given])
    ),
    (   callable(Template), ground(Template)
    ->  true
    ;   refuse(Place, '~s is not a mode. Write each argument as +type, -type or #type, in small letters.', [Text])
    ),
    phrase(arguments(Template, Goal, Literal), Slots),
    inputs_and_outputs(Slots, Inputs, Outputs),
    predicate_of(Template, Predicate),
    assertz(declared(Side, Predicate, mode(Recall, Goal, Literal, Inputs, Outputs), Place)).

arguments(Template, Goal, Literal) -->
    { Template =.. [Name|Templates] },
    each_argument(Templates, Values, Terms),
    { Goal =.. [Name|Values], Literal =.. [Name|Terms] }.

each_argument([], [], []) --> [].
each_argument([Template|Templates], [Value|Values], [Term|Terms]) -->
    argument(Template, Value, Term),
    each_argument(Templates, Values, Terms).

argument(+Type, Value, Variable) --> !, [+slot(Type, Value, Variable)].
argument(-Type, Value, Variable) --> !, [-slot(Type, Value, Variable)].
argument(#(_), Constant, Constant) --> !.
argument(Template, Value, Term) --> arguments(Template, Value, Term).

inputs_and_outputs([], [], []).
inputs_and_outputs([+Slot|Slots], [Slot|Inputs], Outputs) :- !, inputs_and_outputs(Slots, Inputs, Outputs).
inputs_and_outputs([-Slot|Slots], Inputs, [Slot|Outputs]) :- inputs_and_outputs(Slots, Inputs, Outputs).

declare_determination(Place, Target, Predicate) :-
    (   is_indicator(Target), is_indicator(Predicate)
    ->  assertz(determination(Target, Predicate, Place))
    ;   refuse(Place, 'write a determination with names and arities, as in determination(p/1, q/2).', [])
    ).

is_indicator(Name/Arity) :- atom(Name), integer(Arity).

head_mode(Predicate, Mode) :-
    declared(head, Predicate, Mode, _).

%!  body_mode(?Predicate, -Mode, -Place)

body_mode(Predicate, Mode, Place) :-
    declared(body, Predicate, Mode, Place).

%!  target(?Predicate)
%   It has examples.

:- dynamic target/1.

predicate_of(Literal, Name/Arity) :-
    functor(Literal, Name, Arity).
