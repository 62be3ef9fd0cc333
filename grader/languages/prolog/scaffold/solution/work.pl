positives([], []).
positives([N|Ns], [N|Ps]) :- N > 0, positives(Ns, Ps).
positives([N|Ns], Ps) :- N =< 0, positives(Ns, Ps).
