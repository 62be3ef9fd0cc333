wobbly(t6).
wobbly(t8).
wobbly(t12).
wobbly(t17).
wobbly(t48).
wobbly(t51).
