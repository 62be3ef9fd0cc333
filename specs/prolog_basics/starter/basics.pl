% Prolog basics
% Name:

% Q1  sumsq_even(+List, -Sum)

% Q2  log_table(+Numbers, -Table)

% Q3  paruns(+List, -Runs)

% Q4  eval(+Expression, -Value)
