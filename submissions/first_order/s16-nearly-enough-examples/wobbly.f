wobbly(t20).
wobbly(t28).
wobbly(t47).
wobbly(t57).
wobbly(t69).
wobbly(t94).
