"""The figures in docs/performance.md. Every benchmark uses loopback only, and ends by itself."""

from statistics import quantiles


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def print_row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
