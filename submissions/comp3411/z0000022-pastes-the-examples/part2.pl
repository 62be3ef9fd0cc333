% An invented student, z0000022.

:- op(300, xfx, <-).

% Q2.1
intra_construction(x <- [b,c,d,e], x <- [a,b,d,f], x <- [b,d,z1], z1 <- [c,e], z1 <- [a,f]).

% Q2.2
absorption(x <- [a,b,c,d,e], y <- [a,b,c], x <- [y,d,e], y <- [a,b,c]).

% Q2.3
identification(x <- [a,b,c,d,e], x <- [a,b,y], x <- [a,b,y], y <- [c,d,e]).

% Q2.4
dichotomisation(x <- [a,b,c,d], not(x) <- [a,c,j,k],
                x <- [a,c,z1], not(x) <- [a,c,not(z1)], z1 <- [b,d], not(z1) <- [j,k]).

% Q2.5
truncation(x <- [a,b,c,d], x <- [a,c,j,k], x <- [a,c]).
