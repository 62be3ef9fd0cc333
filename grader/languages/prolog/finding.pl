/*  Finds a file that the student's own machine would have found.

    Windows and macOS ignore case, and a path such as C:/Users/ann/helpers.pl holds only at home. So where
    a file does not exist, the one in the workspace whose path ends most like it is taken, if there is just one.
*/

:- module(grader_finding, [prepare_finding/0, note_workspace/1, in_workspace/1, exposed/1]).
:- set_module(base(system)).

:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).

:- dynamic workspace/2.                 % The top folder with a final slash, and the main file

prepare_finding :-
    wrap(absolute_file_name(Spec, A, B), Spec, absolute_file_name(Path, A, B), Path),
    wrap(open(Spec, A, B), Spec, open(Path, A, B), Path),
    wrap(open(Spec, A, B, C), Spec, open(Path, A, B, C), Path),
    wrap(see(Spec), Spec, see(Path), Path).

wrap(Head, Spec, Again, Path) :-
    wrap_predicate(system:Head, grader, Wrapped,
                   catch(Wrapped, error(existence_error(source_sink, Missing), Context),
                         (   grader_finding:instead(Spec, Path)
                         ->  system:Again
                         ;   throw(error(existence_error(source_sink, Missing), Context))
                         ))).

%!  note_workspace(+MainFile)

note_workspace(File) :-
    once(sub_atom(File, _, _, After, '/student-folder/')),
    sub_atom(File, 0, _, After, Top),
    assertz(workspace(Top, File)).

%!  in_workspace(@File)

in_workspace(File) :-
    workspace_path(File, _).

%   Path is counted from the top of the workspace.
workspace_path(File, Path) :-
    atom(File),
    workspace(Top, _),
    atom_concat(Top, Path, File).

instead(library(Name), library(Lower)) :-
    atom(Name),
    downcase_atom(Name, Lower),
    Lower \== Name,
    exists_source(library(Lower)),
    !.
instead(Spec, Path) :-
    ground(Spec),
    workspace(Top, Main),
    (   Spec = library(Written) -> true ; Written = Spec ),
    backwards(Written, [Name|Folders]),
    findall(Rank-File,
            ( directory_member(Top, File, [recursive(true), hidden(false)]),
              backwards(File, [Its|ItsFolders]),
              ( Its == Name ; string_concat(Name, ".pl", Its) ),
              exists_file(File),
              \+ same_file(File, Main),
              \+ ( prolog_load_context(file, Loading), same_file(File, Loading) ),
              in_common(Folders, ItsFolders, Common),
              Rank is -Common
            ),
            Ranked),
    keysort(Ranked, [Best-Path|Others]),
    \+ memberchk(Best-_, Others),
    Path \== Spec.

%   The parts of a path in lower case, from the last to the first.
backwards(Path, Parts) :-
    format(string(Text), '~w', [Path]),
    string_lower(Text, Lower),
    split_string(Lower, "/\\", "", Forwards),
    reverse(Forwards, Parts).

in_common([Part|Parts], [Part|Others], Count) :-
    !,
    in_common(Parts, Others, Before),
    Count is Before + 1.
in_common(_, _, 0).

%!  exposed(-Names)
%
%   The student's predicates whose answers a missing file could change without any error. They reach a
%   predicate that it might have added to, or a library's that it might have defined in another way.

exposed(Names) :-
    findall(Name-Callee, calls(Name, Callee), All),
    sort(All, Calls),
    callers([[]], Calls, Names).

calls(Name, Callee) :-
    source_file(Module:Head, File),
    in_workspace(File),
    functor(Head, Name, _),
    (   is_open(Module:Head)
    ->  Callee = []
    ;   \+ predicate_property(Module:Head, number_of_rules(0)),
        catch(clause(Module:Head, Body), _, fail),
        sub_term(Goal, Body),
        callable(Goal),
        functor(Goal, Called, Arity, _),
        (   current_predicate(Module:Called/Arity), predicate_property(Module:Goal, implementation_module(Module))
        ->  (   is_open(Module:Goal) -> Callee = [] ; Callee = Called )
        ;   '$in_library'(Called, Arity, _), \+ memberchk(Called, [member, append])
        ->  Callee = []
        ;   Callee = Called
        )
    ).

is_open(Head) :-
    ( predicate_property(Head, dynamic) ; predicate_property(Head, multifile) ),
    !.

callers(Known, Calls, Names) :-
    findall(Name, ( member(Name-Callee, Calls), memberchk(Callee, Known), \+ memberchk(Name, Known) ), Found),
    sort(Found, New),
    (   New == [] -> Names = Known ; append(New, Known, More), callers(More, Calls, Names) ).
