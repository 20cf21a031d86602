from prometheus_client import Counter, Gauge

SOCKETS = Gauge("hanoi_sockets", "Open sockets.", multiprocess_mode="livesum")
RESYNCS = Counter("hanoi_resyncs", "Times that messages between workers were missed.")
