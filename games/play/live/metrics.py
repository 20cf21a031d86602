from prometheus_client import Counter, Histogram

MOVES = Counter("hanoi_moves_stored", "Live moves stored.")
COMMIT_SECONDS = Histogram("hanoi_commit_seconds", "Time for one commit of all sockets' moves.")
COMMIT_FAILURES = Counter("hanoi_commit_failures", "Commits that failed and were tried again.")
