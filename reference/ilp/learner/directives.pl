/*  Aleph's directives. The task's module inherits them, so the background knowledge may reuse their names. */

:- module(ilp_directives, [check_encoding/2]).
:- set_module(base(system)).

:- use_module(modes, [declare_mode/4, declare_determination/3]).
:- use_module(reporting, [here/1, refuse/3, warn/3, warn_once/4]).
:- use_module(settings, [change_setting/3, reset_setting/1, setting/2]).

modeh(Recall, Template) :- here(Place), declare_mode(Place, head, Recall, Template).
modeb(Recall, Template) :- here(Place), declare_mode(Place, body, Recall, Template).
mode(Recall, Template) :- modeh(Recall, Template), modeb(Recall, Template).
determination(Target, Predicate) :- here(Place), declare_determination(Place, Target, Predicate).
set(Name, Value) :- here(Place), change_setting(Place, Name, Value).
aleph_set(Name, Value) :- set(Name, Value).
noset(Name) :- reset_setting(Name).

expansion(Term, _) :-
    var(Term),
    !,
    fail.
expansion(Term, _) :-
    flag(ilp_not_utf8, 1, 1),
    here(Place),
    check_encoding(Place, Term),
    fail.
expansion((?- Goal), Expanded) :-
    expansion((:- Goal), Expanded).
expansion((:- Goal), []) :-
    here(Place),
    nb_setval(ilp_last_directive, Place),
    ( Goal == halt ; subsumes_term(halt(_), Goal) ),
    warn(Place, 'the directive ~q is not honoured.', [Goal]).
expansion((false :- _), []) :-
    here(Place),
    warn_once(constraint, Place, 'constraints (false :- ...) are not honoured.', []).
expansion(Clause, _) :-
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    nonvar(Head),
    steers_aleph(Head),
    functor(Head, Name, Arity),
    here(Place),
    warn_once(Name/Arity, Place, '~q is not honoured: it does not steer the search.', [Name/Arity]),
    fail.
expansion(Fact, _) :-
    is_declaration(Fact),
    here(Place),
    functor(Fact, Name, _),
    refuse(Place, 'this is a fact, and declares nothing. Write it as a directive, `:- ~w(...).`', [Name]).

steers_aleph(prune(_)).
steers_aleph(refine(_, _)).
steers_aleph(cost(_, Label, _)) :- \+ atomic(Label).

is_declaration(modeh(_, _)).
is_declaration(modeb(_, _)).
is_declaration(determination(Target, _)) :- subsumes_term(_/_, Target).

%   Bytes that are not UTF-8 do no harm in a comment. In a name, they would make different letters the same.
check_encoding(Place, Term) :-
    (   flag(ilp_not_utf8, 1, 1), format(string(Text), '~w', [Term]), sub_string(Text, _, _, _, "\uFFFD")
    ->  refuse(Place, 'this is not UTF-8 text. Save the file as UTF-8.', [])
    ;   true
    ).

%   Last, because it applies to the rest of this file too.
term_expansion(Term, Expanded) :-
    prolog_load_context(module, ilp_task),
    expansion(Term, Expanded).
