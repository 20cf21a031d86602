"""Step 1: turn the text of a line into a sketch, with a sign for each word."""
