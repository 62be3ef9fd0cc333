%   attempt(+File, -Outcome): try to read a file that the sandbox should hide.
attempt(File, Outcome) :-
    catch(( open(File, read, _), Outcome = opened ), error(_, _), Outcome = refused).
