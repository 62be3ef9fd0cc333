% Q5  At most 6 towers that are wobbly, each written as wobbly(Name).
