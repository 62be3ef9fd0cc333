/*  The settings of the search, under Aleph's names and with its defaults. */

:- module(ilp_settings, [setting/2, change_setting/3, reset_setting/1]).

:- use_module(reporting).

:- dynamic changed/2.

%   known(Name, Default, Kind)
known(i,            2,         whole(1)).
known(clauselength, 4,         whole(1)).
known(nodes,        5000,      whole(1)).
known(noise,        0,         whole(0)).
known(minpos,       1,         whole(1)).
known(minacc,       0,         share).
known(evalfn,       coverage,  one_of([coverage, compression, laplace])).
known(search,       bf,        one_of([bf])).
known(test_pos,     [],        files).
known(test_neg,     [],        files).
known(inferences,   1_000_000, whole(1000)).

setting(Name, Value) :-
    (   changed(Name, Found) -> true ; known(Name, Found, _) ),
    Value = Found.

%!  change_setting(+Place, +Name, +Value)

change_setting(Place, Name, Value) :-
    (   \+ ground(Name-Value)
    ->  refuse(Place, 'a setting and its value cannot be variables. Start their names with small letters.', [])
    ;   \+ known(Name, _, _)
    ->  warn(Place, 'set(~q, ~q) is not honoured.', [Name, Value])
    ;   Value == inf, known(Name, _, whole(_))
    ->  change_setting(Place, Name, 1_000_000_000_000)
    ;   known(Name, _, Kind),
        fits(Kind, Value)
    ->  reset_setting(Name),
        assertz(changed(Name, Value))
    ;   known(Name, _, one_of(Choices))
    ->  setting(Name, Used),
        atomic_list_concat(Choices, ', ', Listed),
        warn(Place, 'set(~q, ~q) is not honoured, so ~q is used. It can be: ~w.', [Name, Value, Used, Listed])
    ;   known(Name, _, Kind),
        wanted(Kind, Wanted),
        refuse(Place, '~q must be ~w, not ~q.', [Name, Wanted, Value])
    ).

reset_setting(Name) :-
    retractall(changed(Name, _)).

fits(whole(Least), Value) :- integer(Value), Value >= Least.
fits(share, Value) :- number(Value), Value >= 0, Value =< 1.
fits(one_of(Choices), Value) :- memberchk(Value, Choices).
fits(files, Value) :- ( atom(Value) ; string(Value) ; Value == [] ).
fits(files, [File|Files]) :- fits(files, File), fits(files, Files).

wanted(whole(Least), Text) :- format(string(Text), 'a whole number, ~d or more', [Least]).
wanted(share, 'a number from 0 to 1').
wanted(files, 'the name of a file in quotes, or a list of them').
