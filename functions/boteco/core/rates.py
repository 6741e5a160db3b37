"""Rate limits, as leaky buckets."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Bucket:
    """How much one person had used of a burst, at some moment."""

    level: float
    at: datetime


@dataclass(frozen=True)
class Rate:
    burst: float
    per_second: float

    def level(self, bucket: Bucket | None, now: datetime) -> float:
        if bucket is None:
            return 0
        # A clock that has been set back must not lock anyone out until it catches up.
        return max(0, bucket.level - abs(now - bucket.at).total_seconds() * self.per_second)

    def is_exceeded(self, bucket: Bucket | None, now: datetime) -> bool:
        return self.level(bucket, now) >= self.burst

    def add(self, bucket: Bucket | None, cost: float, now: datetime) -> Bucket:
        return Bucket(round(self.level(bucket, now) + cost, 3), now)
