"""Pure table logic: (table, command, now) -> table, and what each person may read of it."""
