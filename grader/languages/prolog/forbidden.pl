/*  Walks the clauses that a student's predicates can reach, and lists their calls of what is forbidden.

    Only the student's own clauses are walked, so a library's use of a name is never found. A call through a
    variable may be of anything, so after one is met, a name that stands as data is a possible use.
*/

:- module(grader_forbidden, ['$grader_forbidden'/4]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).

%   CLP(FD) would rewrite its goals as they load. Its flag has had two names.
:- create_prolog_flag(clpfd_goal_expansion, false, []).
:- create_prolog_flag(optimise_clpfd, false, []).

:- dynamic
    rule/2,                             % Text, library(Path) or predicate(Name, Arity)
    own_file/1,                         % Its path in the workspace
    walked/1,                           % Module:Name/Arity
    body/3,                             % Module, Body, Place
    calls_a_variable/0,
    use/1.

%!  '$grader_forbidden'(+Entries, +Rules, +OwnFiles, -Uses)
%
%   Each use is [Text, Called, File, Line, Certainty]. It fails if the work did not load.

'$grader_forbidden'(Entries, Rules, OwnFiles, Uses) :-
    forall(member(Fact, [rule(_, _), own_file(_), walked(_), body(_, _, _), calls_a_variable, use(_)]), retractall(Fact)),
    forall(member(Text-Rule, Rules), assertz(rule(Text, Rule))),
    forall(member(Path, OwnFiles), assertz(own_file(Path))),
    once(( source_file(File), own_path(File, _) )),
    forall(( member(Name, Entries), own_module(Module), current_predicate(Module:Name/Arity) ),
           ( functor(Goal, Name, Arity), walk_clauses(Module:Goal, certain) )),
    (   calls_a_variable -> walk_data ; true ),
    findall(Use, use(Use), Uses).

own_module(user).
own_module(Module) :-
    module_property(Module, file(File)),
    own_path(File, _).

own_path(File, Path) :-
    grader_finding:workspace_path(File, Path),
    own_file(Path),
    !.

walk_clauses(Module:Goal, Certainty) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity),
    \+ walked(Home:Name/Arity),
    !,
    assertz(walked(Home:Name/Arity)),
    functor(Head, Name, Arity),
    forall(own_clause(Home:Head, Body, Place),
           ( assertz(body(Home, Body, Place)), walk(Body, Home, Place, Certainty) )).
walk_clauses(_, _).

own_clause(Module:Head, Body, Path:Line) :-
    own_module(Module),
    \+ predicate_property(Module:Head, number_of_rules(0)),
    catch(clause(Module:Head, Body, Reference), _, fail),
    (   clause_property(Reference, file(File))
    ->  own_path(File, Path),
        clause_property(Reference, line_count(Line))
    ;   once(own_file(Path)), Line = 0  % It was asserted.
    ).

walk(Goal, _, _, _) :-
    var(Goal),
    !,
    ( calls_a_variable -> true ; assertz(calls_a_variable) ).
walk(Module:Goal, Outer, Place, Certainty) :-
    !,
    (   atom(Module) -> walk(Goal, Module, Place, Certainty) ; walk(Goal, Outer, Place, Certainty) ).
walk(Alias = Goal, _, _, _) :-          % G = reverse(A, B), call(G)
    var(Alias),
    callable(Goal),
    unify_with_occurs_check(Alias, Goal),
    \+ rule(_, predicate(=, _)),
    !.
walk(Goal, Module, Place, Certainty) :-
    callable(Goal),
    \+ compound_name_arity_zero(Goal),
    !,
    forall(breaks(Module:Goal, Text), note(Text, Goal, Place, Certainty)),
    (   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  Goal =.. [_|Arguments],
        Modes =.. [_|Kinds],
        walk_arguments(Arguments, Kinds, Module, Place, Certainty)
    ;   true
    ),
    walk_clauses(Module:Goal, Certainty).
walk(_, _, _, _).

compound_name_arity_zero(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, _, 0).

walk_arguments([], [], _, _, _).
walk_arguments([Argument|Arguments], [Kind|Kinds], Module, Place, Certainty) :-
    (   as_goal(Kind, Argument, Goal) -> walk(Goal, Module, Place, Certainty) ; true ),
    walk_arguments(Arguments, Kinds, Module, Place, Certainty).

as_goal(Kind, Argument, Argument) :-
    var(Argument),
    !,
    ( integer(Kind) ; Kind == (^) ; Kind == (//) ).
as_goal(Kind, Module:Closure, Module:Goal) :-
    !,
    as_goal(Kind, Closure, Goal).
as_goal(^, Argument, Goal) :-
    !,
    (   Argument = _^Inner -> as_goal(^, Inner, Goal) ; Goal = Argument ).
as_goal(//, Body, Goal) :-
    !,
    catch(dcg_translate_rule((head --> Body), (_ :- Goal)), _, fail).
as_goal(Extra, Parameters>>Body, Goal) :-
    integer(Extra),
    !,
    (   is_list(Parameters), length(Parameters, Taken), Left is Extra - Taken, Left > 0
    ->  as_goal(Left, Body, Goal)
    ;   Goal = Body
    ).
as_goal(Extra, Closure, Goal) :-
    integer(Extra),
    callable(Closure),
    \+ compound_name_arity_zero(Closure),
    Closure =.. Given,
    length(More, Extra),
    append(Given, More, All),
    Goal =.. All.

breaks(Module:Goal, Text) :-
    rule(Text, Rule),
    predicate_property(Module:Goal, implementation_module(Home)),
    \+ ( predicate_property(Module:Goal, file(File)), own_path(File, _) ),
    \+ predicate_property(Module:Goal, dynamic),
    (   Rule = predicate(Name, Arity)
    ->  functor(Goal, Name, Actual),
        memberchk(Arity, [Actual, -1])
    ;   Rule = library(Path),
        predicate_property(Module:Goal, defined),
        module_property(Home, file(Library)),
        atomic_list_concat([/, Path, '.pl'], End),
        sub_atom(Library, _, _, 0, End)
    ).

note(Text, Goal, Path:Line, Certainty) :-
    functor(Goal, Name, _),
    assertz(use([Text, Name, Path, Line, Certainty])).

%   Any term in a body may become a goal, with up to four more arguments. Walking one may add more bodies.
walk_data :-
    retract(body(Module, Body, Place)),
    !,
    forall(( sub_term(Term, Body), callable(Term), between(0, 4, Extra), as_goal(Extra, Term, Goal) ),
           walk_datum(Module:Goal, Place)),
    walk_data.
walk_data.

walk_datum(Module:Goal, Place) :-
    (   callable(Goal), Goal \= _:_
    ->  forall(breaks(Module:Goal, Text), note(Text, Goal, Place, possible)),
        walk_clauses(Module:Goal, possible)
    ;   true
    ).
