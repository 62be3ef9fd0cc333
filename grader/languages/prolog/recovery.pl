/*  Finds where to read on after a syntax error.

    Prolog skips to the next full stop. If the fault is a missing full stop, or an unclosed quote or
    comment, that swallows the clauses that follow. So the swallowed lines are searched for the start
    of a clause, with care not to take a goal of the broken clause for a fact.
*/

:- module(grader_recovery, [read_so_far/2, recover/8]).
:- set_module(base(system)).

:- use_module(library(lists), [append/3, last/2, member/2]).

%!  read_so_far(+File, +In)
%
%   Note that the next clause starts at or after this point. Prolog does not say where a broken one did.

read_so_far(File, In) :-
    character_count(In, Offset),
    set_flag(File, Offset).

%!  recover(+File, +In, +Module, +Names, +Error, +Near, -Start, -Finding)
%
%   Move In back to the first clause that a broken one swallowed. That is on line Near, and began on
%   line Start. Finding is missing_full_stop(Line), open_comment(Line) or other.

recover(File, In, Module, Names, Error, Near, Start, Finding) :-
    character_count(In, End),
    setup_call_cleanup(
        open(File, read, Copy, [encoding(utf8), bom(false)]),
        ( code_lines(Copy, code, End, All),
          first_line(File, All, Near, Start),
          search(Error, All, Start, reader(Copy, Module, Names), Next, Finding) ),
        close(Copy)),
    (   Next = line(_, Position, _, _, _, _) -> set_stream_position(In, Position) ; true ),
    read_so_far(File, In).

first_line(File, All, Near, Start) :-
    get_flag(File, From),
    (   member(line(Number, Position, _, _, [_|_], _), All),
        stream_position_data(char_count, Position, Offset),
        Offset >= From,
        Number =< Near
    ->  Start = Number
    ;   Start = Near
    ).

search(end_of_file_in_block_comment, All, _, Reader, Next, open_comment(Opened)) :-
    findall(N, member(line(N, _, _, code, _, _), All), Outside),
    last(Outside, Opened),
    !,
    (   member(Next, All),
        Next = line(Number, _, _, _, _, _),
        Number > Opened,
        starts_clause(Next, `,`, Reader)
    ->  true
    ;   Next = none
    ).
search(_, All, Start, Reader, Next, Finding) :-
    findall(Line, ( member(Line, All), Line = line(N, _, _, _, [_|_], _), N >= Start ), Lines),
    Lines = [line(_, _, HeadIndent, _, _, _)|_],
    (   append(Before, [Previous, Next|_], Lines),
        Next = line(_, _, Indent, code, _, _),
        Previous = line(_, _, _, _, Code, _),
        (   Indent =< HeadIndent -> Preceding = Code ; Preceding = `,` ),
        starts_clause(Next, Preceding, Reader)
    ->  append(Before, [Previous], Broken)
    ;   Next = none,
        Broken = Lines
    ),
    !,
    (   lacks_only_full_stop(Broken, Reader, Last) -> Finding = missing_full_stop(Last) ; Finding = other ).
search(_, _, _, _, none, other).

%   A goal of the broken clause may read as a fact or, with what it swallowed, as the head of a rule.
%   So a fact must not follow a comma or the like, and nothing doubtful may add to a known predicate.
starts_clause(line(_, Position, Indent, _, _, Text), Preceding, reader(Copy, Module, Names)) :-
    set_stream_position(Copy, Position),
    (   read_quietly(Copy, Module, Term)
    ->  callable(Term),
        (   ( Term = (:- _) ; Term = (?- _) )
        ->  true
        ;   Term =.. [Neck, Head, _], memberchk(Neck, [:-, -->, =>])
        ->  callable(Head),
            (   continues(Preceding) -> safe_head(Head, none, Module, Names) ; Head \= (_, _) )
        ;   \+ continues(Preceding),
            (   read_quietly(Copy, Module, Following) -> true ; Following = end_of_file ),
            safe_head(Term, Following, Module, Names)
        )
    ;   \+ continues(Preceding),        % It is broken too, and gets a message of its own.
        (   member(Name, Names), atom_concat(Name, '(', Opening), sub_string(Text, Indent, _, _, Opening)
        ;   sub_string(Text, _, _, _, ":-")
        )
    ),
    !.

safe_head(Fact, Following, Module, Names) :-
    functor(Fact, Name, Arity),
    \+ memberchk(Name, [',', ;, ->]),
    (   memberchk(Name, Names)
    ;   ( subsumes_term((_ :- _), Following) -> arg(1, Following, Head) ; Head = Following ),
        callable(Head),
        functor(Head, Name, Arity)
    ;   \+ predicate_property(Module:Fact, visible)
    ).

continues(Code) :-
    last(Code, Character),
    memberchk(Character, `,;([|->=+`).

lacks_only_full_stop(Lines, reader(Copy, Module, _), Last) :-
    Lines = [line(_, Position, _, _, _, _)|_],
    last(Lines, line(Last, Final, _, _, Code, FinalText)),
    \+ last(Code, 0'.),
    stream_position_data(char_count, Position, From),
    stream_position_data(char_count, Final, To),
    string_length(FinalText, Length),
    Count is To - From + Length,
    set_stream_position(Copy, Position),
    read_string(Copy, Count, Text),
    string_concat(Text, "\n.\n", Ended),
    setup_call_cleanup(open_string(Ended, In), read_quietly(In, Module, _), close(In)).

read_quietly(In, Module, Term) :-
    catch(read_term(In, Term, [module(Module)]), error(_, _), fail),
    Term \== end_of_file.

%   code_lines(+In, +State, +End, -Lines): line(Number, Position, Indent, State, Code, Text) for each
%   line that starts before character End. State is code or comment, as at the line's start. Code is
%   the line without its comments and spaces.
code_lines(In, State, End, Lines) :-
    stream_property(In, position(Position)),
    stream_position_data(char_count, Position, Offset),
    (   Offset < End,
        \+ at_end_of_stream(In)
    ->  stream_position_data(line_count, Position, Number),
        read_string(In, "\n", "", _, Text),
        string_codes(Text, Codes),
        indent(Codes, 0, Indent),
        code(State, Codes, Code, After),
        Lines = [line(Number, Position, Indent, State, Code, Text)|Rest],
        code_lines(In, After, End, Rest)
    ;   Lines = []
    ).

indent([C|Cs], Before, Indent) :-
    code_type(C, space),
    !,
    Next is Before + 1,
    indent(Cs, Next, Indent).
indent(_, Indent, Indent).

code(State, [], [], State) :- !.
code(comment, [0'*, 0'/|Cs], Code, After) :- !, code(code, Cs, Code, After).
code(comment, [_|Cs], Code, After) :- !, code(comment, Cs, Code, After).
code(code, [0'%|_], [], code) :- !.
code(code, [0'/, 0'*|Cs], Code, After) :- !, code(comment, Cs, Code, After).
code(code, [Quote|Cs], [Quote|Code], After) :-
    memberchk(Quote, `'"`),
    append(_, [Quote|Rest], Cs),
    !,
    code(code, Rest, Code, After).
code(code, [C|Cs], Code, After) :-
    (   code_type(C, space) -> Code = Rest ; Code = [C|Rest] ),
    code(code, Cs, Rest, After).
