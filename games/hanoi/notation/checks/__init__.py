"""Step 4: refuse a log in which something may be a move and was not read as one."""
