"""Figures for docs/performance.md. They talk to loopback only, for a bounded count."""
