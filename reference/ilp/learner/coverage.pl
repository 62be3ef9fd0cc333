/*  Which examples a clause covers. This is where the time goes, so no proof is made twice.

    An example binds every variable of the head. So a body falls into parts that share no other variable, and the
    clause covers an example if each part does. The same parts come again and again, in one search and the next. What
    each has proved and failed to prove is remembered, and more is proved only when it is asked for.

    A test is part(Head, Literals) or theory(Head, Literals), with the literals last first. The second is for
    recursion, where the clause has to be run as a member of the theory.
*/

:- module(ilp_coverage, [forget_proofs/0, may_cover/3, covers/3, covers/4]).

:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(examples).
:- use_module(language).
:- use_module(proving).
:- use_module(settings).

:- set_prolog_flag(optimise, true).

:- dynamic
    memory/1,                           % A trie from each part to Proved-Refuted, or to broken
    compiled/1,                         % The part that is being proved
    grouping/2,                         % Head-Variables, Number
    group/4.                            % Example's number, Grouping's number, Example, Set

%!  forget_proofs
%   Call it whenever the examples are stored.

forget_proofs :-
    retractall(memory(_)),
    retractall(grouping(_, _)),
    retractall(group(_, _, _, _)),
    trie_new(Trie),
    assertz(memory(Trie)).

%!  may_cover(+Test, +Among, -Possible)
%   Those that it is not known to miss. It proves nothing.

may_cover(Test, Among, Possible) :-
    (   Test = part(_, _)
    ->  remembered(Test, _, Refuted),
        Possible is Among /\ \Refuted
    ;   Possible = Among
    ).

%!  covers(+Test, +Among, -Covered)
%!  covers(+Test, +Among, +Most, -Covered)
%   It stops once it has found more than Most. It fails if a proof loops or raises an error.

covers(Test, Among, Covered) :-
    All is popcount(Among),
    covers(Test, Among, All, Covered).

covers(part(Head, Literals), Among, Most, Covered) :-
    remembered(part(Head, Literals), Proved0, Refuted0),
    Open is Among /\ \(Proved0 \/ Refuted0),
    Room is Most - popcount(Among /\ Proved0),
    (   ( Open =:= 0 ; Room < 0 )
    ->  Covered is Among /\ Proved0
    ;   memory(Memory),
        (   prove_part(Head, Literals, Open, Room, Proved0-Refuted0, Proved-Refuted)
        ->  trie_update(Memory, part(Head, Literals), Proved-Refuted),
            Covered is Among /\ Proved
        ;   trie_update(Memory, part(Head, Literals), broken),
            fail
        )
    ).
covers(theory(Head, Literals), Among, Most, Covered) :-
    reverse(Literals, InOrder),
    conjunction(InOrder, Body),
    setting(inferences, Inferences),
    Limit is Inferences // 20,          % Many recursive candidates loop, and each one costs the whole limit.
    setup_call_cleanup(assertz(ilp_task:(Head :- Body), Clause),
                       prove_in_theory(Among, Head-Body, Limit, Most, 0, Covered),
                       erase(Clause)).

remembered(Part, Proved, Refuted) :-
    memory(Memory),
    (   trie_lookup(Memory, Part, Known) -> Known = Proved-Refuted ; Proved = 0, Refuted = 0 ).

%   One limit for all the proofs is cheaper than one for each, and is nearly always enough.
prove_part(Head, Literals, Open, Room, Known0, Known) :-
    \+ ( left_out(Name/Arity), member(Literal, Literals), functor(Literal, Name, Arity) ),
    reverse(Literals, InOrder),
    conjunction(InOrder, Body),
    grouping_for(Head, Body, Grouping),
    setting(inferences, Limit),
    assertz((compiled(Head) :- ilp_task:Body), Clause),
    attempt(prove_groups(Open, Grouping, together, Room, Known0, Known), Limit, Outcome),
    (   Outcome == true
    ->  erase(Clause)
    ;   call_cleanup(once(prove_groups(Open, Grouping, each(Limit, Head-InOrder), Room, Known0, Known)),
                     erase(Clause))
    ).

prove_groups(Open, Grouping, How, Room, Proved0-Refuted0, Known) :-
    (   ( Open =:= 0 ; Room < 0 )
    ->  Known = Proved0-Refuted0
    ;   Number is lsb(Open),
        group(Number, Grouping, Example, Group),
        !,
        outcome(How, Example, Outcome),
        Left is Open /\ \Group,
        (   Outcome == true
        ->  Proved is Proved0 \/ Group,
            Less is Room - popcount(Open /\ Group),
            prove_groups(Left, Grouping, How, Less, Proved-Refuted0, Known)
        ;   Refuted is Refuted0 \/ Group,
            prove_groups(Left, Grouping, How, Room, Proved0-Refuted, Known)
        )
    ).

outcome(together, Example, Outcome) :-
    (   compiled(Example) -> Outcome = true ; Outcome = false ).
outcome(each(Limit, Clause), Example, Outcome) :-
    attempt(compiled(Example), Limit, Outcome),
    (   ( Outcome == true ; Outcome == false )
    ->  true
    ;   copy_term(Clause, Example-Literals),
        blame(Literals),
        fail
    ).

%   Examples that agree on the variables that a part uses form a group, and need one proof between them.
grouping_for(Head, Body, Grouping) :-
    term_variables(Head, All),
    term_variables(Body, InBody),
    shared(All, InBody, Used),
    (   grouping(Stored, Grouping), Stored =@= Head-Used
    ->  true
    ;   flag(ilp_groupings, Grouping, Grouping + 1),
        assertz(grouping(Head-Used, Grouping)),
        findall(Key-Number, ( example(Number, Example), ( Example = Head -> Key = Used ; Key = other ) ), Pairs),
        keysort(Pairs, Sorted),
        store_groups(Sorted, Grouping)
    ).

shared([], _, []).
shared([Variable|Variables], Others, Shared) :-
    (   member(Other, Others), Other == Variable -> Shared = [Variable|Rest] ; Shared = Rest ),
    shared(Variables, Others, Rest).

store_groups([], _).
store_groups([Key-Number|Pairs], Grouping) :-
    same_key([Key-Number|Pairs], Key, Numbers, 0, Group, Rest),
    example(Number, Example),
    forall(member(Each, Numbers), assertz(group(Each, Grouping, Example, Group))),
    store_groups(Rest, Grouping).

same_key([Key-Number|Pairs], Key, [Number|Numbers], Group0, Group, Rest) :-
    !,
    Group1 is Group0 \/ 1 << Number,
    same_key(Pairs, Key, Numbers, Group1, Group, Rest).
same_key(Rest, _, [], Group, Group, Rest).

%   A positive counts if this clause begins its proof. A negative counts however the theory proves it, because a new
%   clause can be the base case that an older one was waiting for.
prove_in_theory(Open, Head-Body, Limit, Room, Covered0, Covered) :-
    (   ( Open =:= 0 ; Room < 0 )
    ->  Covered = Covered0
    ;   Number is lsb(Open),
        example(Number, Example),
        (   positive(Example) -> Goal = (\+ \+ (Head = Example, Body)) ; Goal = Example ),
        attempt(ilp_task:Goal, Limit, Outcome),
        (   Outcome == true
        ->  Covered1 is Covered0 \/ 1 << Number, Less is Room - 1
        ;   Outcome == false,
            Covered1 = Covered0, Less = Room
        ),
        Left is Open xor (1 << Number),
        prove_in_theory(Left, Head-Body, Limit, Less, Covered1, Covered)
    ).
