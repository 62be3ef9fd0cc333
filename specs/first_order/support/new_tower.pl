/*  Adds a tower to the world, for a moment. */

:- module(new_tower, [with_tower/3]).

:- meta_predicate with_tower(+, +, 0).

%!  with_tower(+Module, +Blocks, :Goal)
%   Prove Goal once, while the world also has a tower called new. Blocks are its Material-Weight pairs, from the top
%   down, and are called new1, new2 and so on.

with_tower(Module, Blocks, Goal) :-
    dynamic([Module:part/2, Module:material/2, Module:weight/2, Module:on/2]),
    findall(Fact, tower_fact(Blocks, Fact), Facts),
    abolish_all_tables,
    setup_call_cleanup(findall(Clause, ( member(Fact, Facts), asserta(Module:Fact, Clause) ), Clauses),
                       once(Goal),
                       maplist(erase, Clauses)).

tower_fact(Blocks, Fact) :-
    nth1(Number, Blocks, Material-Weight),
    atom_concat(new, Number, Block),
    (   member(Fact, [part(new, Block), material(Block, Material), weight(Block, Weight)])
    ;   Next is Number + 1,
        nth1(Next, Blocks, _),
        atom_concat(new, Next, Below),
        Fact = on(Block, Below)
    ).
