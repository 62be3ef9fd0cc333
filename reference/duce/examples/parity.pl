% Even parity of four bits: t2 says that the second bit is true, and f2 that it is false.

:- op(300, xfx, <-).

even <- [f1, f2, f3, f4].
not(even) <- [f1, f2, f3, t4].
not(even) <- [f1, f2, t3, f4].
even <- [f1, f2, t3, t4].
not(even) <- [f1, t2, f3, f4].
even <- [f1, t2, f3, t4].
even <- [f1, t2, t3, f4].
not(even) <- [f1, t2, t3, t4].
not(even) <- [t1, f2, f3, f4].
even <- [t1, f2, f3, t4].
even <- [t1, f2, t3, f4].
not(even) <- [t1, f2, t3, t4].
even <- [t1, t2, f3, f4].
not(even) <- [t1, t2, f3, t4].
not(even) <- [t1, t2, t3, f4].
even <- [t1, t2, t3, t4].
