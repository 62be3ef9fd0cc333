wobbly(t8).
wobbly(t12).
wobbly(t29).
wobbly(t57).
wobbly(t64).
wobbly(t87).
