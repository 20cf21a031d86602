"""Step 2: cut lines into statements, each with a shape and one move at most."""
