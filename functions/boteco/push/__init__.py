"""Web Push messages that call people to a table. No move ever waits for one."""
