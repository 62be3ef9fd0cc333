/*  Turns a probe's request and a case into the goal to call. */

:- module(grader_queries, [preload/1, query/4, instance/5]).
:- set_module(base(system)).

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).

%!  preload(+Request)
%
%   Load a goal's libraries in the server. Nothing is imported, so the student must still ask for them.

preload(Request) :-
    forall(library_of(Request, Library), catch(use_module(Library, []), _, true)).

library_of(goal(_, _, _, Options), library(Path)) :-
    memberchk(libraries(Libraries), Options),
    member(Path, Libraries).

%!  query(+Request, +FirstCase, +FileModule, -Query)
%
%   Query is for instance/5, or else it is undefined(Name, Arity). A goal is read only now, as at the prompt.

query(predicate(Name, Count), Inputs, FileModule, Query) :-
    length(Inputs, Given),
    Arity is Given + Count,
    (   defined(Name/Arity, FileModule, Module)
    ->  Query = predicate(Module, Name, Count)
    ;   Query = undefined(Name, Arity)
    ).
query(Request, _, Module, Query) :-
    Request = goal(Text, InputNames, OutputNames, Options),
    forall(library_of(Request, Library), use_module(Module:Library)),
    term_string(Goal, Text, [module(Module), variable_names(Names)]),
    maplist(variable(Names), InputNames, Inputs),
    maplist(variable(Names), OutputNames, Outputs),
    memberchk(facts(Facts), Options),
    memberchk(defines(Own), Options),
    memberchk(printed(Printed), Options),
    (   (   member(Name/Arity, Own),
            \+ ( defined(Name/Arity, Module, Where), is_own(Where, Name/Arity) )
        ;   missing(Goal, Module, Name/Arity),
            \+ memberchk(Name/Arity, Facts)
        )
    ->  Query = undefined(Name, Arity)
    ;   Query = goal(Module:Goal, Inputs, Outputs, Printed, Facts)
    ).

variable(Names, Name, Variable) :-
    memberchk(Name=Variable, Names).

defined(Predicate, FileModule, Module) :-
    member(Module, [FileModule, user]),
    current_predicate(Module:Predicate),
    !.

is_own(Module, Name/Arity) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, implementation_module(Home)),
    module_property(Home, class(user)).

%   A predicate that the goal is sure to need, and that Prolog cannot find.
missing(Goal, Module, Predicate) :-
    callable(Goal),
    Goal \= _:_,
    (   Goal =.. [phrase, Body|_], callable(Body), \+ is_list(Body)
    ->  dcg_translate_rule((start --> Body), (_ :- Called)),
        missing(Called, Module, Predicate)
    ;   memberchk(Goal, [(_, _), \+ _, once(_), forall(_, _), findall(_, _, _)])
    ->  predicate_property(system:Goal, meta_predicate(Modes)),
        Modes =.. [_|Kinds],
        nth1(Place, Kinds, 0),
        arg(Place, Goal, Inner),
        missing(Inner, Module, Predicate)
    ;   \+ predicate_property(Module:Goal, visible),
        functor(Goal, Name, Arity),
        Predicate = Name/Arity
    ).

%!  instance(+Query, +Case, -Call, -Predicates, -Clauses)
%
%   Call is call(Goal, Outputs, Printed). Clauses are the facts that the case sets up for Predicates.

instance(predicate(Module, Name, Count), Inputs, call(Module:Goal, Outputs, false), [], []) :-
    length(Outputs, Count),
    append(Inputs, Outputs, Arguments),
    Goal =.. [Name|Arguments].
instance(goal(Goal, Inputs, Outputs, Printed, Facts), Case, call(Goal, Outputs, Printed), Facts, Clauses) :-
    (   Facts == [] -> Case = Inputs, Clauses = [] ; append(Inputs, [Clauses], Case) ).
