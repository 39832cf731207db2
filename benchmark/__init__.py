"""Measures Litmus beside its peers. Start it with benchmark/run."""
