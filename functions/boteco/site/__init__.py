"""What holds for a whole site: quotas, its budget, usage, maintenance and suspensions."""
