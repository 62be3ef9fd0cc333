%   Qualitative models, Part 1. Define these five predicates, and any helpers that you like.

%   Q1  sign_sum(+A, +B, ?C)


%   Q2  holds(+Constraint, +State)


%   Q3  accepts(+Model, +Hidden, +State)


%   Q4  genmodel(+Candidates, +States, -Kept)


%   Q5  u_tube(-Model)

