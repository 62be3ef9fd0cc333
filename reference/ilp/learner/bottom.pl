/*  The bottom clause: the most specific clause within the modes that proves an example.
    After S. Muggleton, "Inverse Entailment and Progol", 1995.

    The example's inputs are the known terms of layer 0. Each further layer calls every mode with known terms of the
    right types as its inputs. Each answer is a literal, and its outputs become known. One term of one type is one
    variable throughout.

    It is bottom(Head, Literals). The head and each literal are literal(Literal, Inputs, Outputs), where Inputs and
    Outputs are sets of variables, as the bits of an integer.
*/

:- module(ilp_bottom, [bottom_clause/3]).

:- use_module(library(lists), [member/2]).
:- use_module(library(varnumbers), [varnumbers/2]).
:- use_module(examples).
:- use_module(language).
:- use_module(modes).
:- use_module(proving).
:- use_module(reporting).

:- set_prolog_flag(optimise, true).

:- dynamic known/3.                     % Type, Term, Layer

most_literals(20_000).
most_calls(200_000).

%!  bottom_clause(+Example, +Layers, -Bottom)
%   There is one for each modeh declaration that fits the example.

bottom_clause(Example, Layers, Bottom) :-
    predicate_of(Example, Target),
    head_mode(Target, mode(_, Example, Head, Inputs, Outputs)),
    retractall(known(_, _, _)),
    trie_new(Variables),
    trie_new(Seen),
    variables(Inputs, Variables, InputSet),
    variables(Outputs, Variables, OutputSet),
    make_known(Inputs, 0),
    most_literals(Most),
    once(findnsols(Most, Literal, body_literal(Example, Layers, Variables, Seen, Literal), Body)),
    (   length(Body, Most) -> too_large(Example) ; true ),
    varnumbers(bottom(literal(Head, InputSet, OutputSet), Body), Bottom).

body_literal(Example, Layers, Variables, Seen, literal(Literal, InputSet, OutputSet)) :-
    mode_call(Example, Layers, Layer, mode(Recall, Goal, Literal, Inputs, Outputs)),
    true_instance(Recall, Goal),
    ground(Goal),
    Goal \== Example,
    variables(Inputs, Variables, InputSet),
    variables(Outputs, Variables, OutputSet),
    trie_insert(Seen, Literal-InputSet),
    make_known(Outputs, Layer).

%   A mode with its inputs chosen. One of them is from the layer before, or else the call has been made already.
mode_call(Example, Layers, Layer, Mode) :-
    predicate_of(Example, Target),
    most_calls(Most),
    flag(ilp_calls, _, 0),
    layer(1, Layers, Layer),
    usable_mode(Target, Predicate, Mode),
    Mode = mode(_, _, _, Inputs, _),
    choose_inputs(Inputs, Layer, 0, Deepest),
    Deepest =:= Layer - 1,
    \+ left_out(Predicate),
    flag(ilp_calls, Calls, Calls + 1),
    (   Calls < Most -> true ; !, too_large(Example), fail ).

layer(Layer, Layers, Layer) :-
    Layer =< Layers.
layer(Last, Layers, Layer) :-
    Last < Layers,
    once(known(_, _, Last)),
    Next is Last + 1,
    layer(Next, Layers, Layer).

choose_inputs([], _, Deepest, Deepest).
choose_inputs([slot(Type, Term, _)|Inputs], Layer, Deepest0, Deepest) :-
    known(Type, Term, Found),
    Found < Layer,
    Deepest1 is max(Deepest0, Found),
    choose_inputs(Inputs, Layer, Deepest1, Deepest).

%   The positive examples stand in for the part of a target that is not learned yet.
true_instance(Recall, Goal) :-
    predicate_of(Goal, Predicate),
    target(Predicate),
    !,
    answers(Recall, Goal, Proved),
    findall(Goal, ( positive(Goal) ; member(Goal, Proved) ), Found),
    sort(Found, Distinct),
    (   Recall == (*) -> Recalled = Distinct ; once(findnsols(Recall, Goal, member(Goal, Distinct), Recalled)) ),
    member(Goal, Recalled).
true_instance(Recall, Goal) :-
    answers(Recall, Goal, Answers),
    member(Goal, Answers).

variables([], _, 0).
variables([slot(Type, Term, '$VAR'(Number))|Slots], Variables, Set) :-
    (   trie_lookup(Variables, Type-Term, Number)
    ->  true
    ;   trie_property(Variables, value_count(Number)),
        trie_insert(Variables, Type-Term, Number)
    ),
    variables(Slots, Variables, Others),
    Set is Others \/ 1 << Number.

make_known(Slots, Layer) :-
    forall(( member(slot(Type, Term, _), Slots), \+ known(Type, Term, _) ), assertz(known(Type, Term, Layer))).

too_large(Example) :-
    term_text(Example, Text),
    warn_once(too_large, none, 'the bottom clause of ~s is too large, and was cut short. Lower `i` or the recalls.',
              [Text]).
