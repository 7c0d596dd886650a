"""Faults and failed examples in the formats that CI services read."""
