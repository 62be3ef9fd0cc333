positives([], []).
positives([N|Ns], [N|Ps]) :- N > 0, positives(Ns, Ps).
positives([_|Ns], Ps) :- positives(Ns, Ps).
