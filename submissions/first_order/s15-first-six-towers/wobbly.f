wobbly(t6).
wobbly(t8).
wobbly(t10).
wobbly(t12).
wobbly(t16).
wobbly(t17).
