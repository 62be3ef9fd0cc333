:- set(noise, 10).
:- set(minpos, 2).
:- set(minacc, 0.7).
