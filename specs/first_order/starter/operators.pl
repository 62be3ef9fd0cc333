% First-order ILP: the operators
% Name:

% Q1  theta_subsumes(+General, +Specific)

% Q2  reduce_clause(+Clause, -Reduced)

% Q3  lgg(+Clause1, +Clause2, -General)
