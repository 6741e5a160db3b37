"""What a user has apart from any table: their history, totals and subscriptions."""
