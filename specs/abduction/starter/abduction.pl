%   Abduction over decision trees. The handout says what each predicate must do.

%   Q1  tree_rules(+Tree, -Rules)


%   Q2  consistent(+Atoms, +Denials)


%   Q3  explanations(+Rules, +Denials, +Instance, +Class, -Deltas)


%   Q4  classify(+Rules, +Denials, +Instance, -Verdict)


%   Q5  smallest_change(+Rules, +Domains, +Denials, +Instance, +Class, -Change)

