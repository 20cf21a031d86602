"""Real servers and clients on loopback, for the benchmarks and the tests alike."""
