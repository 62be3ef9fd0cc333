/*  Puts the staff's clauses in place of any that a student has for the same predicates. */

:- module(grader_database, [use_database/2, with_facts/4]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, member/2]).

:- meta_predicate with_facts(+, +, +, 0).

:- dynamic in_use/2.                    % File, Predicates

%!  use_database(+File, +Module)
%
%   Replace every predicate that File defines or declares dynamic. consult/1 would keep a student's
%   clauses for a dynamic one, and those in a module of the student's.

use_database('', _) :- !.
use_database(File, _) :- in_use(File, _), !.
use_database(File, Module) :-
    forall(( retract(in_use(_, Before)), member(Predicate, Before) ), emptied(Predicate, Module, _)),
    findall(Item, item_in(File, Item), Items),
    findall(Predicate, member(Predicate-_, Items), Listed),
    sort(Listed, Predicates),
    replace(Predicates, Items, Module),
    assertz(in_use(File, Predicates)).

%   An item is Predicate-Clause, or Predicate-[] for a declaration. Other directives are run as they are met.
item_in(Name, Item) :-
    absolute_file_name(Name, File, [file_type(prolog), access(read)]),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), item_from(In, Item), close(In)).

item_from(In, Item) :-
    repeat,
    read_term(In, Term, [module(user)]),
    (   Term == end_of_file -> !, fail ; item(Term, Item) ).

item((:- Directive), Item) :-
    !,
    directive_item(Directive, Item).
item((Head --> Body), Item) :-
    !,
    dcg_translate_rule((Head --> Body), Clause),
    item(Clause, Item).
item(Clause, Name/Arity-Clause) :-
    (   Clause = (Head :- _) -> true ; Head = Clause ),
    functor(Head, Name, Arity).

directive_item(dynamic(Predicates), Predicate-[]) :-
    !,
    listed(Predicates, Predicate).
directive_item(Directive, Item) :-
    (   Directive = [_|_] -> Files = Directive
    ;   Directive =.. [Load, Files], memberchk(Load, [include, consult, ensure_loaded]), Files \= library(_)
    ),
    !,
    listed(Files, File),
    item_in(File, Item).
directive_item(Directive, _) :-
    \+ memberchk(Directive, [module(_, _), encoding(_), discontiguous(_), multifile(_)]),
    once(user:Directive),
    fail.

listed((First, Rest), Item) :- !, ( listed(First, Item) ; listed(Rest, Item) ).
listed(Items, Item) :- is_list(Items), !, member(Item, Items).
listed(Item, Item).

%!  with_facts(+Predicates, +Clauses, +Module, :Goal)
%
%   Run Goal once with Clauses as all that Predicates have. Then undo that, with whatever Goal asserted or
%   tabled, which may not hold of the next case's facts.

with_facts([], _, _, Goal) :-
    !,
    call(Goal).
with_facts(Predicates, Clauses, Module, Goal) :-
    findall(Item, ( member(Written, Clauses), fact_item(Written, Predicates, Module, Item) ), Items),
    snapshot(( replace(Predicates, Items, Module), Goal )),
    abolish_all_tables.

fact_item(Written, Predicates, Module, Predicate-Clause) :-
    (   string(Written) -> term_string(Term, Written, [module(Module)]) ; Term = Written ),
    item(Term, Predicate-Clause),
    (   memberchk(Predicate, Predicates) -> true ; throw(error(grader(not_set_up(Predicate)), _)) ).

replace(Predicates, Items, Module) :-
    forall(( member(Predicate, Predicates), emptied(Predicate, Module, Homes), member(Home, Homes),
             member(Predicate-Clause, Items), Clause \== []
           ),
           assertz(Home:Clause)),
    abolish_all_tables.

%   Homes are the student's modules that define the predicate, and `user` if Module has no other way to it.
emptied(Name/Arity, Module, Homes) :-
    functor(Head, Name, Arity),
    findall(Home, ( own_module(Other), home(Other:Head, Home), own_module(Home) ), Found),
    (   home(user:Head, Its)
    ->  (   own_module(Its) -> All = Found ; abolish(user:Name/Arity), append(Found, [user], All) )
    ;   All = [user|Found]
    ),
    (   home(Module:Head, Theirs), \+ own_module(Theirs) -> abolish(Module:Name/Arity) ; true ),
    sort(All, Homes),
    forall(member(Home, Homes), ( dynamic(Home:Name/Arity), retractall(Home:Head) )).

%   current_predicate/1 comes first because it autoloads nothing.
home(Module:Head, Home) :-
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Head, implementation_module(Home)).

own_module(Module) :-
    module_property(Module, class(user)),
    \+ sub_atom(Module, 0, _, _, grader_).
