"""Step 3: judge from all the statements which are the moves, and what their values mean."""
