wobbly(t3).
wobbly(t4).
wobbly(t7).
wobbly(t14).
wobbly(t62).
wobbly(t84).
