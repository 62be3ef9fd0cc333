/*  Tries your theory on a tower that is not in world.pl. Its blocks are given from the top down, with their weights.

        swipl try.pl
        ?- is_prized([glass-2, wood-5]).
*/

:- use_module(new_tower).
:- [theory].

is_prized(Blocks) :-
    with_tower(user, Blocks, prized(new)).
