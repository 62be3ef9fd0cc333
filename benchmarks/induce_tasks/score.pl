/*  Prints the accuracy of theory.pl on test.f and test.n, with the clauses of train.b. It uses neither learner. */

:- op(500, fy, #).
:- initialization(main, main).

main :-
    set_prolog_flag(task:unknown, fail),
    forall(( member(File, ['train.b', 'theory.pl']), term_in(File, Clause), Clause \= (:- _) ), assertz(task:Clause)),
    findall(Right, ( member(File-Wanted, ['test.f'-true, 'test.n'-false]), term_in(File, Example),
                     ( answer(Example, Wanted) -> Right = 100 ; Right = 0 ) ), Scores),
    sum_list(Scores, Sum),
    length(Scores, Count),
    Mean is Sum / Count,
    print(Mean).

term_in(File, Term) :-
    read_file_to_terms(File, Terms, []),
    member(Term, Terms).

answer(Example, Wanted) :-
    (   call_with_inference_limit(task:Example, 1_000_000, Result)
    ->  Wanted == true, Result \== inference_limit_exceeded
    ;   Wanted == false
    ).
