/*  Reads a program without running it, and says where each of its terms stands.

    It is loaded in the sandbox as a submission is, because the text may be a student's.
*/

%!  outline(+Source, -Nodes) is nondet.
%
%   Nodes is a clause of Source, in prefix order. Each is [Kind, Name, From, To, NameFrom, NameTo, Arity].

outline(Source, Nodes) :-
    open_string(Source, In),
    repeat,
    catch(read_term(In, Term, [subterm_positions(Place)]), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !, fail
    ;   subsumes_term((:- _), Term)
    ->  declare_operators(Term),
        fail
    ;   phrase(node(Term, Place), Nodes)
    ).

declare_operators(Directive) :-
    forall(( sub_term(Op, Directive), subsumes_term(op(_, _, _), Op) ), catch(Op, _, true)).

node(Term, Place) -->
    { once(shape(Term, Place, Kind, Name, NameFrom-NameTo, Terms, Places)),
      arg(1, Place, From),
      arg(2, Place, To),
      length(Terms, Arity)
    },
    [[Kind, Name, From, To, NameFrom, NameTo, Arity]],
    foldl(node, Terms, Places).

shape(Term, parentheses_term_position(_, _, Inner), brackets, '', 0-0, [Term], [Inner]).
shape(Term, _-_, variable, '', 0-0, [], []) :- var(Term).
shape(Term, _-_, number, '', 0-0, [], []) :- number(Term).
shape([], _-_, list, '', 0-0, [], []).
shape(Term, From-To, atom, Term, From-To, [], []) :- atom(Term).
shape(Term, list_position(_, _, Places, none), list, '', 0-0, Term, Places).
shape(Term, list_position(_, _, Front, Last), partial_list, '', 0-0, Terms, Places) :-
    same_length(Front, Items),
    append(Items, Tail, Term),
    append(Items, [Tail], Terms),
    append(Front, [Last], Places).
shape({Term}, brace_term_position(_, _, Inner), brackets, {}, 0-0, [Term], [Inner]).
shape(Term, Place, conjunction, '', 0-0, Terms, Places) :-
    conjuncts(Term, Place, Terms, Places),
    Terms = [_, _|_].
shape(Term, term_position(_, _, From, To, Places), compound, Name, From-To, Terms, Places) :-
    compound_name_arguments(Term, Name, Terms).
shape(_, _, other, '', 0-0, [], []).

conjuncts(Term, term_position(_, _, _, _, [Left, Right]), [First|Terms], [Left|Places]) :-
    Term = (First, Rest),
    !,
    conjuncts(Rest, Right, Terms, Places).
conjuncts(Term, Place, [Term], [Place]).
