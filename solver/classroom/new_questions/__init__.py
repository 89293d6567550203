"""New questions about a story: what is worth asking, and which written questions the solver confirms."""
